#include "physics/motor.h"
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

struct Search {
  const CollisionScene& scene;
  Vec3 center;
  Neighborhood around{scene, center};
  /// From the centre.
  std::optional<Vec3> nearest;
};

void search_column(Search& search, Vec3 column) {
  const auto& [scene, center, around, nearest] = search;
  for (int level = kLevels; level >= -kLevels; --level) {
    const auto ground = ground_under(around, column + Vec3(0, static_cast<float>(level) * kLevelSpacing + kSkin, 0));
    if (!ground || (nearest && ground->LengthSq() >= nearest->LengthSq())) continue;
    if (!find_enclosing_object(scene, center + *ground)) search.nearest = ground;
  }
}

}  // namespace

std::optional<Vec3> find_free_ground(const CollisionScene& scene, Vec3 center) {
  if (const std::optional surface = find_surface_over_buried(scene, center))
    center = *surface + Vec3(0, kFeetOffset, 0);
  Search search{.scene = scene, .center = center};
  search_column(search, Vec3::sZero());
  for (int ring = 1; ring <= kRings; ++ring) {
    const float radius = static_cast<float>(ring) * kRingSpacing;
    if (search.nearest && search.nearest->Length() <= radius) break;
    for (int column = 0; column < kColumnsPerRing; ++column) {
      const float angle = 2 * kPi * static_cast<float>(column) / kColumnsPerRing;
      search_column(search, Vec3(JPH::Cos(angle), 0, JPH::Sin(angle)) * radius);
    }
  }
  return search.nearest.transform([&](Vec3 offset) { return center + offset; });
}

}  // namespace dw
