#include <algorithm>

#include "core/sorted.h"
#include "reflect/json.h"
#include "simulation/save_format.h"

namespace dw {
namespace {

/// Keeps the arithmetic of ticks and tracks within 64 bits: at 60 ticks a second, over a million years.
constexpr int64_t kMaxPhase = int64_t{1} << 52;

/// Reads straight through, and notes whether any value was impossible.
class Reader {
 public:
  std::optional<SharedState> read(const stored::SharedState& table) && {
    SharedState state{
        .tick = tick(table.tick()),
        .story = {.belongings = {table.changes(), store(table.items()), store(table.loadouts())},
                  .flags = store(table.flags()),
                  .mechanisms = store(table.mechanisms()),
                  .spent = store(table.spent()),
                  .occupied = store(table.occupied()),
                  .spawned = store(table.spawned()),
                  .props = store(table.handlings()),
                  .conversations = store(table.conversations()),
                  .scheduled = all(table.scheduled()),
                  .events = all(table.events()),
                  .forfeits = all(table.forfeits())},
        .movement = {store(table.tracks()), store(table.props())},
    };
    require(std::ranges::is_sorted(state.story.scheduled, {}, &Scheduled::due));
    require(std::ranges::is_sorted(state.story.events, {}, &Event::number));
    return sound_ ? std::optional(std::move(state)) : std::nullopt;
  }

 private:
  void require(bool condition) { sound_ = sound_ && condition; }

  float number(float value) {
    require(std::isfinite(value));
    return value;
  }

  Tick tick(Tick value) {
    require(std::cmp_less(value, kMaxPhase));
    return value;
  }

  Float3 vector(const stored::Vec3* stored) {
    require(is_finite(from_stored(stored)));
    return from_stored(stored);
  }

  template <class Enum>
  Enum up_to(Enum last, uint8_t value) {
    require(value <= std::to_underlying(last));
    return Enum{value};
  }

  Placement one(const stored::Placement* stored) {
    const stored::Quat& turn = stored->rotation();
    const Placement placement{
        from_stored(&stored->position()), {turn.x(), turn.y(), turn.z(), turn.w()}, BodyKey{stored->support()}};
    require(is_sound(placement));
    return placement;
  }

  static ItemState one(const stored::Item* item) {
    return {item->id()->str(), PlayerId{item->owner()}, item->revision(), item->used_up(), to_string(item->given_in())};
  }

  static Forfeit one(const stored::Forfeit* forfeit) {
    return {PlayerId{forfeit->player()}, forfeit->item()->str(), to_string(forfeit->given_in())};
  }

  static Loadout one(const stored::Loadout* loadout) {
    return {PlayerId{loadout->player()}, read_vector(loadout->equipped(), to_string), loadout->revision()};
  }

  static Switch one(const stored::Switch* state) { return {state->id()->str(), state->on(), state->revision()}; }

  Cause one(const stored::Cause* cause) {
    require(is_finite(from_stored(cause->position())));
    return read_cause(*cause);
  }

  Story::Occupied one(const stored::Occupied* trigger) { return {trigger->id()->str(), one(trigger->cause())}; }

  Spawned one(const stored::Spawned* spawned) {
    return {spawned->id()->str(),   spawned->source()->str(), vector(spawned->position()),
            number(spawned->yaw()), tick(spawned->tick()),    spawned->revision()};
  }

  Handling one(const stored::Handling* handling) {
    return {handling->id()->str(), handling->place()->str(),     PlayerId{handling->holder()},
            one(handling->from()), vector(handling->velocity()), handling->revision()};
  }

  Conversation one(const stored::Conversation* talk) {
    return {PlayerId{talk->player()}, talk->npc()->str(), number(talk->range())};
  }

  std::string_view key_at(std::span<const std::string_view> keys, uint8_t kind) {
    require(kind < keys.size());
    return keys[kind % keys.size()];
  }

  /// As a world has it.
  std::string one(const stored::Effect* effect) {
    constexpr std::string_view kConditions[] = {"flag", "item", "carried", "door", "spawned"};
    constexpr std::string_view kEffects[] = {"flag",    "door",  "platform", "give", "consume",
                                             "restore", "spawn", "despawn",  "say",  "sound"};
    const std::string_view kind = key_at(kEffects, effect->kind());
    json::object written{{kind, effect->subject()->string_view()}};
    if (effect->kind() < 3) written["to"] = effect->to() == 2 ? json::value("toggle") : json::value(effect->to() == 1);
    const Float3 at = vector(effect->position());
    if (kind == "spawn")
      written.insert({{"position", {at.x, at.y, at.z}}, {"yaw", JPH::RadiansToDegrees(number(effect->yaw()))}});
    if (kind == "say") written.insert({{"everyone", effect->everyone()}, {"hint", effect->hint()}});
    json::array& conditions = written["conditions"].emplace_array();
    for (const stored::Condition* each : tables_in(effect->conditions())) {
      conditions.push_back(
          json::object{{key_at(kConditions, each->kind()), each->subject()->string_view()}, {"is", each->is()}});
    }
    return sound_ ? canonical_json(written) : "";
  }

  Scheduled one(const stored::Scheduled* scheduled) {
    return {scheduled->due(), scheduled->effect() ? one(scheduled->effect()) : to_string(scheduled->source()),
            one(scheduled->cause())};
  }

  Event one(const stored::Event* event) {
    return {event->number(), up_to(Event::Kind::HintedToAll, event->kind()), event->subject()->str(),
            one(event->cause())};
  }

  Track one(const stored::Track* stored) {
    Track track{.id = stored->id()->str(), .blocked = stored->blocked()};
    for (const stored::Span* span : *stored->spans()) {
      if (!is_aligned(stored->spans())) break;
      require(std::abs(span->rate()) <= 1 && span->phase() > -kMaxPhase && span->phase() < kMaxPhase);
      track.spans.push_back({tick(span->tick()), span->phase(), span->rate()});
    }
    require(!track.spans.empty() && std::ranges::is_sorted(track.spans, {}, &Track::Span::tick));
    return track;
  }

  PropState one(const stored::PropState* prop) {
    return {prop->id()->str(),    prop->place()->str(), one(prop->placement()), vector(prop->velocity()),
            vector(prop->spin()), prop->asleep(),       tick(prop->tick())};
  }

  template <class Table>
  auto all(const flatbuffers::Vector<flatbuffers::Offset<Table>>* tables)
      -> std::vector<decltype(one(std::declval<const Table*>()))> {
    return read_vector(tables, [&](const Table* table) { return one(table); });
  }

  template <class Tables>
  auto store(const Tables* tables) -> decltype(all(tables)) {
    auto entries = all(tables);
    require(is_sorted_by_id(entries));
    return entries;
  }

  bool sound_ = true;
};

}  // namespace

Result<SharedState> decode_shared_state(ByteView bytes) {
  const auto* table = DW_TRY(open_save<stored::SharedState>(bytes, kSharedStateIdentifier, "the room's shared state"));
  std::optional<SharedState> state = Reader().read(*table);
  if (state) return *std::move(state);
  return fail(ErrorCode::Corrupt, "the room's shared state has an impossible value, or lists something twice");
}

}  // namespace dw
