#include "presentation/drawn_platforms.h"

#include <algorithm>

#include "core/check.h"

namespace dw {

DrawnPlatforms::DrawnPlatforms(const Place& place) : place_(&place) {
  for (const Platform& platform : place.platforms)
    bodies_.push_back({.key = platform.key, .colliders = platform.solid.colliders.get()});
  move_to(0, 0);
}

void DrawnPlatforms::move_to(Tick tick, float blend) {
  for (size_t index = 0; index < bodies_.size(); ++index) {
    bodies_[index].previous = bodies_[index].current = place_->platform_pose(place_->platforms[index], tick, blend);
  }
}

bool DrawnPlatforms::contains(BodyKey key) const { return key == BodyKey{} || place_->find_platform(key); }

Pose DrawnPlatforms::pose(BodyKey key) const {
  if (key == BodyKey{}) return {};
  const auto body = std::ranges::find(bodies_, key, &MovingBody::key);
  DW_CHECK(body != bodies_.end());
  return body->current;
}

Pose DrawnPlatforms::pose_at(BodyKey key, Millis time) const {
  if (key == BodyKey{}) return {};
  const Platform* platform = place_->find_platform(key);
  DW_CHECK(platform);
  const double ticks = time / kTickMs;
  return place_->platform_pose(*platform, static_cast<Tick>(ticks), static_cast<float>(ticks - std::floor(ticks)));
}

}  // namespace dw
