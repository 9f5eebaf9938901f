#include "simulation/saves/format_1.h"

#include "reflect/json.h"
#include "simulation/rules/effects.h"
#include "simulation/saves/formats.h"

namespace dw {

namespace {

// These are the tables as they were stored, so they never change. Types of today's that they use only grow.
namespace old {

struct Item {
  std::string id;
  PlayerId owner;
  RowRevision revision;
  bool used_up;
  std::string given_in;
};

struct Loadout {
  PlayerId player;
  std::vector<std::string> equipped;
  RowRevision revision;
};

struct Switch {
  std::string id;
  bool on;
  RowRevision revision;
};

struct Occupied {
  std::string id;
  Cause cause;
};

struct Spawned {
  std::string id;
  std::string source;
  Float3 position;
  float yaw;
  Tick tick;
  RowRevision revision;

  bool is_valid() const { return tick < kLastTick; }
};

struct Handling {
  std::string id;
  std::string place;
  PlayerId holder;
  Placement from;
  Float3 velocity;
  RowRevision revision;
};

struct Conversation {
  PlayerId player;
  std::string npc;
  float range;
};

constexpr std::string_view kConditionKeys[] = {"flag", "item", "carried", "door", "spawned"};
constexpr std::string_view kEffectKeys[] = {"flag",    "door",  "platform", "give", "consume",
                                            "restore", "spawn", "despawn",  "say",  "sound"};

struct Condition {
  uint8_t kind;
  std::string subject;
  bool is;

  bool is_valid() const { return kind < std::size(kConditionKeys); }
};

struct Effect {
  uint8_t kind;
  std::string subject;
  /// Off, on or toggle.
  uint8_t to;
  Float3 position;
  float yaw;
  bool everyone;
  uint32_t delay_ticks;
  std::vector<Condition> conditions;
  bool hint;

  bool is_valid() const { return kind < std::size(kEffectKeys) && to <= 2; }
};

struct Scheduled {
  Tick due;
  Effect effect;
  Cause cause;
};

/// What it held has been shown, or missed.
struct Event {};

struct Span {
  Tick tick;
  int64_t phase;
  int8_t rate;
};

struct Track {
  std::string id;
  std::vector<Span> spans;
  bool blocked;
};

struct Forfeit {
  PlayerId player;
  std::string item;
  std::string given_in;
};

struct SharedState {
  Tick tick;
  RowRevision changes;
  std::vector<Item> items;
  std::vector<Loadout> loadouts;
  std::vector<Switch> flags;
  std::vector<Switch> mechanisms;
  /// By the object's id, a tab, and the interaction's.
  std::vector<Switch> spent;
  std::vector<Occupied> occupied;
  std::vector<Spawned> spawned;
  std::vector<Handling> handlings;
  std::vector<Conversation> conversations;
  std::vector<Scheduled> scheduled;
  std::vector<Event> events;
  std::vector<Track> tracks;
  std::vector<PropState> props;
  std::vector<Forfeit> forfeits;

  bool is_valid() const { return tick < kLastTick; }
};

struct Locomotion {
  Float3 position;
  Float3 velocity;
  Float3 carry;
  BodyKey support;
  bool grounded;
  bool paused;
  Tick tick;
};

struct Actor {
  uint16_t version;
  PlayerId player;
  std::string name;
  Whereabouts whereabouts;
  std::optional<Locomotion> locomotion;
  std::vector<std::string> triggers;
  std::optional<bool> in_portal;
  std::optional<Destination> crossing;
};

struct Checkpoint {
  std::string document;
  /// Its solo save has the same.
  Bytes shared;
  std::vector<Actor> actors;
};

struct SoloSave {
  std::string document;
  Bytes journey;
  /// Without loadouts, which the journey has.
  Bytes shared;
  Bytes checkpoint;
};

}  // namespace old
}  // namespace

template <>
constexpr bool kIsPlain<old::Span> = true;

namespace {

std::string to_source(const old::Effect& effect) {
  const std::string_view key = old::kEffectKeys[effect.kind];
  json::object written{{key, effect.subject}};
  if (key == "flag" || key == "door" || key == "platform") {
    written["to"] = effect.to == 2 ? json::value("toggle") : json::value(effect.to == 1);
  } else if (key == "spawn") {
    written["position"] = json::array{effect.position.x, effect.position.y, effect.position.z};
    written["yaw"] = std::remainder(double{effect.yaw} * 180 / kPi, 360);
  } else if (key == "say") {
    written.insert({{"everyone", effect.everyone}, {"hint", effect.hint}});
  }
  json::array& conditions = written["conditions"].emplace_array();
  for (const old::Condition& condition : effect.conditions) {
    conditions.push_back(json::object{{old::kConditionKeys[condition.kind], condition.subject}, {"is", condition.is}});
  }
  return canonical_json(written);
}

Result<State> to_rows(const old::SharedState& old) {
  State state;
  const auto put = [&](RowId id, RowValue value, RowRevision revision) {
    state.apply({RowKey::from(id), std::move(value), revision});
  };
  for (const auto& row : old.items)
    put(of_object(row.id), ItemState{row.owner, row.used_up, row.given_in}, row.revision);
  for (const auto& row : old.loadouts) put(of_player(row.player), Loadout{row.equipped}, row.revision);
  for (const auto& row : old.flags) put(of_room(row.id), Flag{row.on}, row.revision);
  for (const auto& row : old.mechanisms) put(of_object(row.id), Switch{row.on}, row.revision);
  for (const auto& row : old.spent) {
    const std::string_view id = row.id;
    put(of_object(id.substr(0, id.find('\t')), id.substr(id.find('\t') + 1)), Spent{}, row.revision);
  }
  for (const auto& row : old.spawned)
    put(of_object(row.id), Spawned{row.source, row.position, row.yaw, row.tick}, row.revision);
  for (const auto& row : old.handlings)
    put(of_object(row.id), Handling{row.place, row.holder, row.from, row.velocity}, row.revision);
  state.set_revision(std::max(state.revision(), old.changes));
  if (state.revision() >= kLastRowRevision) return kStoredHeader.damaged();

  // These had no revisions.
  Transaction change(state, old.tick);
  for (const auto& row : old.occupied) change.put(of_object(row.id), Occupied{row.cause});
  for (const auto& row : old.conversations) change.put(of_player(row.player), Conversation{row.npc, row.range});
  for (const auto& row : old.scheduled) schedule(change, {row.due, to_source(row.effect), row.cause});
  for (const auto& row : old.forfeits) change.put(of_player(row.player, row.item), Forfeit{row.given_in});
  return change.state();
}

}  // namespace

Result<SavedState> upgrade_shared_state(ByteView bytes) {
  const auto old = DW_TRY(kStoredHeader.read<old::SharedState>(bytes));
  SavedState saved{.tick = old.tick, .state = DW_TRY(to_rows(old)), .movement = {.props = old.props}};
  saved.props_revision = saved.state.revision();
  for (const old::Track& track : old.tracks) {
    Track& upgraded = saved.movement.tracks.emplace_back(Track{.id = track.id, .blocked = track.blocked});
    for (const auto& [tick, phase, rate] : track.spans) upgraded.spans.push_back({tick, phase, rate});
    if (!upgraded.is_valid() || !std::ranges::all_of(upgraded.spans, &Track::Span::is_valid))
      return kStoredHeader.damaged();
  }
  if (!saved.movement.is_valid()) return kStoredHeader.damaged();
  return saved;
}

Result<Checkpoint> upgrade_checkpoint(ByteView bytes) {
  const auto old = DW_TRY(kStoredCheckpoint.read<old::Checkpoint>(bytes));
  const std::optional<Digest> document = Digest::from_hex(old.document);
  if (!document) return kStoredCheckpoint.damaged();
  Checkpoint checkpoint{.document = *document};
  for (const old::Actor& actor : old.actors) {
    const auto to_traveler = [&](const old::Locomotion& exact) {
      return Traveler{{exact.position, exact.velocity, exact.carry, exact.support, exact.grounded},
                      actor.whereabouts.yaw,
                      exact.paused,
                      exact.tick};
    };
    checkpoint.players.push_back({actor.player, actor.name, actor.whereabouts, actor.locomotion.transform(to_traveler),
                                  actor.triggers, actor.in_portal.value_or(true), actor.crossing});
  }
  return checkpoint;
}

Result<SoloSave> upgrade_solo_save(ByteView bytes) {
  const auto old = DW_TRY(kStoredSoloSave.read<old::SoloSave>(bytes));
  const std::optional<Digest> document = Digest::from_hex(old.document);
  if (!document) return kStoredSoloSave.damaged();
  Journey journey = DW_TRY(decode_journey(old.journey));
  SavedState saved = DW_TRY(upgrade_shared_state(old.shared));
  if (const auto equipped = std::exchange(journey.equipped, std::nullopt)) {
    const auto is_held = [&](const std::string& item) { return holder_of(saved.state, item) == kSoloPlayer; };
    if (!std::ranges::all_of(*equipped, is_held)) return kStoredSoloSave.damaged();
    saved.state.apply({{kSoloPlayer, "", ""}, Loadout{*equipped}, saved.state.revision()});
  }
  return SoloSave{*document, std::move(journey), encode_state(saved), old.checkpoint};
}

}  // namespace dw
