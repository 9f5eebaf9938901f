#include "components/characters/cues.h"

#include "animation/graph/animator.h"
#include "components/characters/character_keys.h"
#include "components/sounds/sound.h"
#include "core/profile.h"

namespace dw {
namespace {

using namespace types;
using enum Cue::Movement;

/// Of one cue. A longer one is measured at fewer of its ticks.
constexpr Tick kMaxSocketSamples = 240;
constexpr float kMaxCueSeconds = 600;
/// In m/s. Other travelers are drawn well up to this.
constexpr float kMaxRootSpeed = 20;
constexpr std::string_view kMovements[] = {"free", "ends", "held", "root"};

/// Each plays the shared clip of its name.
struct BuiltIn {
  std::string_view id;
  Cue::Movement movement = Free;
  /// On the default wheel. Empty for none.
  std::string_view emote{};
  /// Where it has the marker "hit". Zero for none.
  float hit = 0;
};

constexpr BuiltIn kBuiltIn[] = {
    {"wave", Free, "Wave"},
    {"cheer", Free, "Cheer"},
    {"clap", Free, "Clap"},
    {"dance", Ends, "Dance"},
    {"bow", Ends, "Bow"},
    {"point", Free, "Point"},
    {"shrug", Free, "Shrug"},
    {"nod", Free, "Nod"},
    {"slash", Free, "", 0.6F},
    {"punch", Free, "", 0.45F},
    {"throw", Free, "", 0.48F},
    {"drink"},
    {"hit"},
    {"roll", Root},
};

Cue cue_of(const BuiltIn& listed) {
  Cue cue{std::string(listed.id), cue_key(listed.id), ClipRef::shared(listed.id)};
  cue.movement = listed.movement;
  cue.loops = listed.id == "dance";
  cue.overlay.is_additive = listed.id == "hit" || listed.id == "nod";
  if (listed.movement == Free) cue.overlay.mask = {"spine"};
  if (listed.movement == Ends) cue.fade = 0.2F;
  if (listed.hit > 0) cue.markers = {{listed.hit, "hit"}};
  return cue;
}

struct WrittenCue {
  std::string id;
  ClipKeys named;
  Cue cue;
  std::optional<Cue::Movement> movement;
};

Type<CueMarker> marker_type() {
  return record<CueMarker>(
             {required(key("at", &CueMarker::at, number({0, 1}), "At", "As a fraction of the clip.")),
              key("name", &CueMarker::name, id(), "Name", "Scripts hear of it in their `marker` handlers."),
              key("sound", &CueMarker::sound, reference("sound", kBuiltInEffects), "Sound",
                  "Played for whoever sees this moment.")})
      .named("marker")
      .titled("Marker", "A moment of a cue.")
      .checked([](const Field& field, const CueMarker& read) {
        if (read.name.empty() && read.sound.empty()) field.reject("expected \"name\" or \"sound\"");
      });
}

void complete(const Field& field, WrittenCue& read) {
  Cue& cue = read.cue;
  if (!read.named.clip) return field.reject("expected \"clip\", \"model\" or \"shared\"");
  cue.id = read.id;
  cue.key = cue_key(cue.id);
  cue.clip = *read.named.clip;
  const bool is_partial = !cue.overlay.mask.empty() || cue.overlay.is_additive;
  cue.movement = read.movement.value_or(is_partial ? Free : cue.loops ? Ends : Held);
  std::ranges::stable_sort(cue.markers, {}, &CueMarker::at);

  if (cue.clip.duration() / cue.rate > kMaxCueSeconds)
    field.reject(concat("lasts over ", double{kMaxCueSeconds}, " s"));
  if (cue.loops && (cue.movement == Held || cue.movement == Root))
    field["movement"].reject("a loop must be \"free\" or \"ends\", or its player could never move again");
  const Skeleton* traveler = field.scope().skeleton.get();
  const Skeleton* player = traveler && cue.clip.fits(*traveler) ? traveler : cue.clip.source.get();
  if (player) check_mask(field["mask"], *player);
  if (cue.movement == Root && !traveler) field["movement"].reject("root motion needs the world to have a \"traveler\"");
  if (cue.movement == Root && field.ok()) check_fit(field, cue.clip);
}

const Type<std::vector<WrittenCue>>& cues_type() {
  using Self = WrittenCue;
  const auto own = [](const Type<Cue>& key) { return keys_of(&Self::cue, key); };
  static const auto type =
      list(record<Self>({required(key("id", &Self::id, id(), "Id", "What actions, emotes and scripts call it.")),
                         keys_of(&Self::named, ClipKeys::keys()),
                         own(key("rate", &Cue::rate, number({0.05, 20}, "×"), "Rate", "1 plays it as it was made.")),
                         own(key("loop", &Cue::loops, flag(), "Loop", "It goes on until something ends it.")),
                         own(key("fade", &Cue::fade, number({0, 5}, "s"), "Fade", "In, and out again.")),
                         own(keys_of(&Cue::overlay, overlay_keys())),
                         key("movement", &Self::movement, choice<Cue::Movement>("movement", kMovements), "Movement",
                             "Whether the traveler is free to move, ends it by moving, is held still, or is moved by "
                             "the clip's root. By default free with a mask, and otherwise held, or for a loop ends."),
                         own(key("markers", &Cue::markers, list(marker_type(), kMaxMarkers), "Markers",
                                 "Moments that play a sound, or reach a script."))})
               .named("cue")
               .titled("Cue", "Something that a character does for a while, such as an attack.")
               .checked(complete),
           kMaxCues)
          .checked(check_unique_ids<WrittenCue>);
  return type;
}

const Type<std::vector<Emote>>& emotes_type() {
  static const auto type =
      list(record<Emote>({required(key("cue", &Emote::cue, reference("cue", built_in_cues()), "Cue", "What it plays.")),
                          key("name", &Emote::name, name(), "Name", "On the wheel. By default, the cue's id.")})
               .named("emote")
               .titled("Emote", "A cue on the players' wheel.")
               .checked([](const Field&, Emote& read) {
                 if (read.name.empty()) read.name = read.cue;
               }),
           kMaxEmotes);
  return type;
}

}  // namespace

std::span<const std::string_view> built_in_cues() {
  static constexpr auto kIds = [] {
    std::array<std::string_view, std::size(kBuiltIn)> ids;
    std::ranges::transform(kBuiltIn, ids.begin(), &BuiltIn::id);
    return ids;
  }();
  return kIds;
}

TypeInfo CueSet::keys() {
  return record<CueSet>({unread_key<CueSet>("cues", Type(cues_type()).with("default", "[]"), "Cues",
                                            "What characters can do, beside those that are built in."),
                         unread_key<CueSet>("emotes", emotes_type(), "Emotes",
                                            "Without it, humanoids with shared clips have the built-in ones.")})
      .info;
}

std::shared_ptr<const CueSet> CueSet::read(const Field& world, const Rig* rig, std::span<const GameAction> actions,
                                           bool has_avatars) {
  ReadScope& scope = world.scope();
  scope.skeleton = rig ? rig->character->skeleton : nullptr;
  scope.model = rig ? scope.skeleton->asset : nullptr;
  scope.named.clear();
  auto set = std::make_shared<CueSet>();
  for (WrittenCue& read : cues_type().read(world["cues"])) set->cues_.push_back(std::move(read.cue));
  set->emotes_ = emotes_type().read(world["emotes"]);
  const bool has_default_emotes =
      !world["emotes"] && rig && (has_avatars || (rig->skeleton().humanoid && !rig->character->is_plain));
  for (const BuiltIn& listed : kBuiltIn) {
    if (!set->find(cue_key(listed.id))) set->cues_.push_back(cue_of(listed));
    if (has_default_emotes && !listed.emote.empty())
      set->emotes_.emplace_back(std::string(listed.id), std::string(listed.emote));
  }

  set->motions_.resize(set->cues_.size());
  const auto open = [&](const std::string& id, const Field& field) {
    const Cue* cue = set->find(cue_key(id));
    // One that does not exist is refused with the world's other references.
    if (!cue) return;
    set->motions_[cue - set->cues_.data()].is_open = true;
    if (!rig) return field.reject("needs the world to have a \"traveler\"");
    if (!has_avatars || cue->movement == Root) check_fit(field, cue->clip);
  };
  for (const auto& [action, field] : std::views::zip(actions, world["actions"].elements(kMaxActions))) {
    if (!action.cue.empty()) open(action.cue, field["cue"]);
  }
  const std::vector<Field> listed = world["emotes"].elements(kMaxEmotes);
  for (size_t i = 0; i < set->emotes_.size(); ++i)
    open(set->emotes_[i].cue, i < listed.size() ? listed[i]["cue"] : world);
  if (!world.ok()) return nullptr;

  if (rig) set->traveler_ = rig->character;
  std::string inputs = concat("cues", std::bit_cast<uintptr_t>(set->traveler_.get()), int{has_default_emotes});
  for (const std::string_view key : {"traveler", "cues", "emotes", "actions"})
    inputs += world[key] ? canonical_json(world[key].value()) : "-";
  for (const Digest& asset : scope.named) inputs += asset.hex();
  for (const Attachment& attachment : rig ? std::span(rig->attachments) : std::span<const Attachment>()) {
    for (const Piece& piece : attachment.pieces) inputs += piece.asset ? piece.asset->key.hex() : "";
  }
  return scope.cache.obtain<CueSet>(sha256(inputs), [&] {
    if (rig) set->measure(*rig);
    return set;
  });
}

void CueSet::measure(const Rig& rig) {
  DW_ZONE();
  for (const Attachment& attachment : rig.attachments) {
    const auto socket = static_cast<size_t>(std::ranges::find(nodes_, attachment.node) - nodes_.begin());
    if (socket == nodes_.size()) nodes_.push_back(attachment.node);
    carried_.push_back({attachment.volume, socket});
  }
  Animator animator(rig.character, cues_, rig.scale());
  const auto add_sockets = [&](const CueTime& time, std::vector<Mat44>& sockets) {
    const Signals signals{.facts = facts(Fact::Equipped), .cue = time};
    Playback playback;
    playback.advance(*rig.character, cues_, signals, 0);
    const std::span<const Mat44> world = animator.pose(playback, signals, rig.placement);
    for (const uint32_t node : nodes_) sockets.push_back(world[node]);
  };
  if (!nodes_.empty()) add_sockets({}, standing_);

  for (const auto& [cue, motion] : std::views::zip(cues_, motions_)) {
    if (!cue.clip.fits(rig.skeleton())) continue;
    motion.step = (cue.ticks() + kMaxSocketSamples - 1) / kMaxSocketSamples;
    for (Tick tick = 0; tick < cue.ticks() && !nodes_.empty(); tick += motion.step)
      add_sockets({cue.key, 0, static_cast<float>(tick) * kTickSeconds}, motion.sockets);
    if (cue.movement != Root) continue;
    const std::vector<Vec3> path =
        trace_root(rig.skeleton(), *cue.clip.fit_to(rig.skeleton(), rig.scale()), static_cast<size_t>(cue.ticks()));
    for (size_t tick = 0; tick < cue.ticks(); ++tick) {
      const Vec3 velocity = horizontal(rig.placement.Multiply3x3(path[tick + 1] - path[tick])) * kTicksPerSecond;
      const float speed = velocity.Length();
      motion.velocities.push_back(to_float3(speed <= kMaxRootSpeed ? velocity
                                            : std::isfinite(speed) ? velocity * (kMaxRootSpeed / speed)
                                                                   : Vec3::sZero()));
    }
  }
}

Vec3 CueSet::velocity(const Cue& cue, Tick tick) const {
  const std::vector<Float3>& velocities = motion_of(cue).velocities;
  return tick < velocities.size() ? Vec3(velocities[static_cast<size_t>(tick)]) : Vec3::sZero();
}

const Mat44& CueSet::socket(size_t attachment, const Cue* cue, Tick tick) const {
  const size_t index = carried_[attachment].socket;
  if (!cue || motion_of(*cue).sockets.empty() || (tick >= cue->ticks() && !cue->loops)) return standing_[index];
  const Motion& motion = motion_of(*cue);
  return motion.sockets[static_cast<size_t>(tick % cue->ticks() / motion.step) * nodes_.size() + index];
}

}  // namespace dw
