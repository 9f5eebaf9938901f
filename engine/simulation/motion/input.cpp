#include "simulation/motion/input.h"

#include <algorithm>

namespace dw {
namespace {

constexpr int kHeadings = 1 << Input::kHeadingBits;

}  // namespace

Input Input::toward(float yaw, float effort) {
  const auto throttle = static_cast<uint8_t>(std::lround(std::clamp(effort, 0.0F, 1.0F) * kFullThrottle));
  if (throttle == 0) return {};
  return {.heading = heading_of(yaw), .throttle = throttle};
}

uint16_t Input::heading_of(float yaw) {
  return static_cast<uint16_t>(std::lround(normalize_angle(yaw) * (kHeadings / (2 * kPi))) & (kHeadings - 1));
}

float Input::yaw_of(uint16_t heading) { return normalize_angle(static_cast<float>(heading) * (2 * kPi / kHeadings)); }

Vec3 Input::wish(const Mobility& mobility) const {
  if (paused || throttle == 0) return Vec3::sZero();
  const float speed = (run ? mobility.run_speed : mobility.walk_speed) * static_cast<float>(throttle) / kFullThrottle;
  const float angle = yaw();
  return Vec3(-JPH::Sin(angle), 0, -JPH::Cos(angle)) * speed;
}

}  // namespace dw
