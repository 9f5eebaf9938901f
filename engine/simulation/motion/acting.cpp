#include "simulation/motion/acting.h"

namespace dw {
namespace {

/// Metres. A thinner blade would pass through a small prop between two ticks.
constexpr float kMinItemRadius = 0.08F;

}  // namespace

const Cue* playing_cue(const LivePlace& place, const Traveler& traveler, Tick tick) {
  const Cue* cue = place.cues().find(traveler.cue);
  return cue && tick >= traveler.cue_began && (cue->loops || tick - traveler.cue_began < cue->ticks()) ? cue : nullptr;
}

bool can_begin(const LivePlace& place, const Traveler& traveler, const Cue& cue, Tick tick) {
  const Mobility& mobility = mobility_of(place, traveler);
  if (!place.cues().is_open(cue) || mobility.is_stunned) return false;
  if (cue.movement == Cue::Movement::Root && (traveler.seat != BodyKey{} || traveler.is_climbing)) return false;
  const Cue* playing = playing_cue(place, traveler, tick);
  if (!playing || (playing->loops && playing != &cue)) return true;
  const auto is_ahead = [&](const CueMarker& marker) {
    return !marker.name.empty() && playing->tick_of(marker) >= tick - traveler.cue_began;
  };
  return playing != &cue && playing->movement != Cue::Movement::Held && playing->movement != Cue::Movement::Root &&
         std::ranges::none_of(playing->markers, is_ahead);
}

const Cue* follow_cue(const LivePlace& place, Traveler& traveler, const Input& input, Tick tick) {
  if (traveler.cue == CueKey{} && input.cue == CueKey{}) return nullptr;
  const bool moves = !input.paused && (input.throttle != 0 || input.jump);
  if (const Cue* asked = place.cues().find(input.cue); asked && can_begin(place, traveler, *asked, tick)) {
    traveler.cue = asked->key;
    traveler.cue_began = tick;
    // A dodge goes the way that the player leans.
    if (asked->movement == Cue::Movement::Root && moves && input.throttle != 0 && !input.facing)
      traveler.yaw = input.yaw();
  }
  const Cue* cue = place.cues().find(traveler.cue);
  const Cue* playing = playing_cue(place, traveler, tick);
  const bool is_over = !cue || (!cue->loops && tick >= traveler.cue_began + cue->ticks() + kCueLingerTicks);
  // Sitting down ends a dance too.
  if (is_over || (playing && playing->movement == Cue::Movement::Ends && (moves || input.seat != BodyKey{}))) {
    traveler.cue = {};
    traveler.cue_began = 0;
    return nullptr;
  }
  return playing;
}

ItemVolume item_volume(const LivePlace& place, const Traveler& traveler, size_t attachment, Tick tick) {
  return place.cues()
      .volume(attachment, playing_cue(place, traveler, tick), tick - traveler.cue_began)
      .placed(Mat44::sRotationTranslation(yaw_rotation(traveler.yaw), position_in(place, traveler)));
}

JPH::StaticArray<ItemSphere, kMaxItemSpheres> item_spheres(const LivePlace& place, const Traveler& traveler,
                                                           size_t attachment, Tick tick) {
  const ItemVolume now = item_volume(place, traveler, attachment, tick);
  const ItemVolume before =
      playing_cue(place, traveler, tick) ? item_volume(place, traveler, attachment, tick - 1) : now;
  const float radius = std::max(now.radius, kMinItemRadius);
  const float gaps = std::min(std::ceil((now.to - now.from).Length() / (1.5F * radius)), float{kMaxItemSpheres - 1});

  // From the shoulders, so that a table does not shield what stands on it.
  const Vec3 center = position_in(place, traveler) + Vec3(0, kTravelerCapsule.half_height, 0);
  const std::optional<Hit> wall =
      cast_capsule(PlaceScene(place, traveler.tick, center), {.radius = 0.01F}, center, now.to - center);
  const float reach = wall ? wall->fraction * (now.to - center).Length() : INFINITY;

  JPH::StaticArray<ItemSphere, kMaxItemSpheres> spheres;
  for (int index = 0; static_cast<float>(index) <= gaps; ++index) {
    const auto at = [share = static_cast<float>(index) / std::max(gaps, 1.0F)](const ItemVolume& volume) {
      return volume.from + (volume.to - volume.from) * share;
    };
    if ((at(now) - center).Length() + (wall ? radius : 0) > reach) break;
    spheres.push_back({at(now), radius, (at(now) - at(before)) * kTicksPerSecond});
  }
  return spheres;
}

}  // namespace dw
