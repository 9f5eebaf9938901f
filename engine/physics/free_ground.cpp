#include "physics/motor_settings.h"
#include "physics/moves.h"

namespace dw {
namespace {

using namespace physics;

/// The search looks down columns that stand on rings around the centre.
constexpr int kRings = 12;
constexpr int kColumnsPerRing = 16;
/// In metres. Wider spacing misses small clearings.
constexpr float kRingSpacing = 0.3F;
/// Each column is tried from this many heights above the centre, and as many below.
constexpr int kLevels = 8;
/// In metres. A room is missed if its headroom to spare is less than this.
constexpr float kLevelSpacing = 0.4F;

/// Where a traveler let go at `start` stands, if it is free there and lands before the next level down.
std::optional<Vec3> ground_under(const Neighborhood& around, Vec3 start) {
  if (around.deepest_overlap(padded_capsule(kSkin - kSkinSlack), start)) return std::nullopt;
  const Descent landing = descend(around, start, kLevelSpacing + kSkin, start);
  return landing.footing && !landing.obstructed ? std::optional(landing.end) : std::nullopt;
}

void search_column(const Neighborhood& around, Vec3 column, std::optional<Vec3>& nearest) {
  for (int level = kLevels; level >= -kLevels; --level) {
    const auto ground = ground_under(around, column + Vec3(0, static_cast<float>(level) * kLevelSpacing + kSkin, 0));
    if (ground && (!nearest || ground->LengthSq() < nearest->LengthSq())) nearest = ground;
  }
}

}  // namespace

std::optional<Vec3> find_free_ground(const CollisionScene& scene, Vec3 center) {
  const Neighborhood around(scene, center);
  std::optional<Vec3> nearest;
  search_column(around, Vec3::sZero(), nearest);
  for (int ring = 1; ring <= kRings; ++ring) {
    const float radius = static_cast<float>(ring) * kRingSpacing;
    if (nearest && nearest->Length() <= radius) break;
    for (int column = 0; column < kColumnsPerRing; ++column) {
      const float angle = 2 * kPi * static_cast<float>(column) / kColumnsPerRing;
      search_column(around, Vec3(JPH::Cos(angle), 0, JPH::Sin(angle)) * radius, nearest);
    }
  }
  return nearest.transform([&](Vec3 offset) { return center + offset; });
}

}  // namespace dw
