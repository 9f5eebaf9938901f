#include "presentation/actors/attention.h"

#include "animation/procedural/gaze.h"

namespace dw {
namespace {

// In metres.
constexpr float kCharacterRange = 4.5F;
/// Someone who waves or strikes catches the eye from further off.
constexpr float kActingRange = 10;
constexpr float kThingRange = 2.8F;
constexpr float kSearchRadius = 12;
/// Nothing is looked at from inside it.
constexpr float kLeastDistance = 0.45F;

constexpr float kSearchSeconds = 0.25F;
/// Another must be this much more striking to take the eye away.
constexpr float kLoyalty = 0.7F;
constexpr uint64_t kFirstThing = uint64_t{1} << 40;

}  // namespace

void Attention::begin(const LivePlace& live, const ShownTravelers& travelers, Tick tick, Vec3 center, float elapsed) {
  characters_ = next_characters_;
  next_characters_.clear();
  until_search_ -= elapsed;
  if (until_search_ > 0) return;
  until_search_ = kSearchSeconds;
  things_.clear();
  const auto add = [&](uint32_t index) {
    const Object& object = live.place().objects[index];
    const Vec3 position = live.object_pose(index, tick).position;
    if (things_.size() < kMaxSights && position.IsClose(center, JPH::Square(kSearchRadius)) && object.visible &&
        !object.moves && !live.is_absent(index) && !std::ranges::binary_search(travelers.hidden_objects(), object.id))
      things_.push_back({kFirstThing + index, position, kThingRange});
  };
  for (const Pickup& pickup : live.place().all<Pickup>()) add(pickup.object);
  for (const Interactive& interactive : live.place().all<Interactive>()) add(interactive.object);
}

void Attention::add_character(uint64_t id, Vec3 face, bool is_acting) {
  if (next_characters_.size() < kMaxSights)
    next_characters_.push_back({id, face, is_acting ? kActingRange : kCharacterRange});
}

const Attention::Sight* Attention::choose(uint64_t id, Vec3 face, Vec3 forward, uint64_t before,
                                          bool minds_things) const {
  const Sight* best = nullptr;
  float least = 1;
  const auto consider = [&](const Sight& sight) {
    const Vec3 way = sight.position - face;
    if (sight.id == id || way.LengthSq() > JPH::Square(sight.range)) return;
    const float level = horizontal(way).Length();
    const float faintness = way.Length() / sight.range * (sight.id == before ? kLoyalty : 1);
    if (faintness >= least || level < kLeastDistance || way.Dot(forward) < kGazeCone * level) return;
    best = &sight;
    least = faintness;
  };
  std::ranges::for_each(characters_, consider);
  if (minds_things) std::ranges::for_each(things_, consider);
  return best;
}

}  // namespace dw
