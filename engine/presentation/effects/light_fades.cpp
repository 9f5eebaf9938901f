#include "presentation/effects/light_fades.h"

#include <algorithm>

namespace dw {
namespace {

/// Metres. A light that has gone further since the frame before is taken for a new one.
constexpr float kMaxMove = 0.5F;

/// A unit long, and along no row of lamps.
float key_of(Vec3 position) { return position.Dot(Vec3(0.86F, 0.2F, 0.469F)); }

}  // namespace

void LightFades::begin(Millis now) {
  step_ = static_cast<float>((now - std::exchange(began_, now)) / kFadeMs);
  std::swap(before_, noted_);
  noted_.clear();
  std::ranges::sort(before_, {}, &Noted::key);
}

std::optional<float> LightFades::level_before(Vec3 position) const {
  const float key = key_of(position);
  float nearest_sq = kMaxMove * kMaxMove;
  std::optional<float> level;
  for (auto each = std::ranges::lower_bound(before_, key - kMaxMove, {}, &Noted::key);
       each != before_.end() && each->key <= key + kMaxMove; ++each) {
    const float distance_sq = (Vec3(each->position) - position).LengthSq();
    if (distance_sq >= nearest_sq) continue;
    nearest_sq = distance_sq;
    level = each->level;
  }
  return level;
}

void LightFades::note(Vec3 position, float level) {
  noted_.push_back({key_of(position), level, to_float3(position)});
  // The two take turns, and only a frame larger than any before may allocate.
  before_.reserve(noted_.capacity());
}

}  // namespace dw
