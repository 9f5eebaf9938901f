#include "physics/moves.h"

#include <algorithm>

#include "physics/motor_settings.h"

namespace dw::physics {
namespace {

/// Feels for the tread behind an edge. Much wider, and it meets the next riser instead.
constexpr Capsule kTreadProbe{.radius = 0.02F};
/// How far behind an edge it feels, in metres: on the edge itself, then past a rounded nose. Treads must be deeper.
constexpr std::array kTreadInsets{0.0F, 0.08F};
/// How far above an edge its tread may be, in metres. Too little, and rounded steps are walls.
constexpr float kMaxNoseHeight = 0.2F;
/// Feels for the step below. Much narrower, and it misses that step on steep stairs.
constexpr Capsule kFloorProbe{.radius = 0.1F};
/// The heights from which a step is tried, in metres. Without the lower one, the head meets the lintel of a low door.
constexpr std::array kStepLifts{kStepHeight, kStepHeight / 3};
/// A step up must gain this much ground, in metres. At zero, rounding makes travelers hop along walls.
constexpr float kMinStepGain = 1e-3F;
/// The upward part of a normal that still counts as level. It only has to be more than rounding leaves.
constexpr float kMaxWallTilt = 1e-4F;

/// The surfaces that a move has met.
class Planes {
 public:
  void add(Vec3 normal) { normals_[count_++] = normal; }

  /// The nearest displacement that enters none of them: along one plane, along the crease of two, or nothing.
  Vec3 clip(Vec3 displacement) const {
    Vec3 best = Vec3::sZero();
    const auto consider = [&](Vec3 candidate) {
      if (candidate.LengthSq() > best.LengthSq() && allows(candidate)) best = candidate;
    };
    consider(displacement);
    for (size_t i = 0; i < count_; ++i) {
      consider(displacement - normals_[i] * normals_[i].Dot(displacement));
      for (size_t j = 0; j < i; ++j) {
        const Vec3 crease = normals_[i].Cross(normals_[j]).NormalizedOr(Vec3::sZero());
        consider(crease * crease.Dot(displacement));
      }
    }
    return best;
  }

 private:
  bool allows(Vec3 displacement) const {
    return std::ranges::all_of(std::span(normals_).first(count_),
                               [&](Vec3 normal) { return normal.Dot(displacement) >= -kMinApproach / 2; });
  }

  std::array<Vec3, kMaxSlides> normals_;
  size_t count_ = 0;
};

/// Moves `position` as far as it can go. The cast is a little thinner than the skin, so that it passes the seams of a
/// surface that it slides on; a hit is then backed off to the whole skin.
std::optional<Hit> move_until_hit(const Neighborhood& around, Vec3& position, Vec3 displacement,
                                  Obstacles obstacles = Obstacles::All) {
  std::optional<Hit> hit = around.cast(padded_capsule(kSkin - kSkinSlack), position, displacement, obstacles);
  if (hit) hit->fraction = std::max(hit->fraction + kSkinSlack / hit->normal.Dot(displacement), 0.0F);
  position += hit ? displacement * hit->fraction : displacement;
  return hit;
}

/// How much a plane rises for each metre along X and along Z.
Vec3 gradient_of(Vec3 normal) { return horizontal(normal) / -normal.GetY(); }

/// Whether the side of the capsule would meet the same point from a whole step higher.
bool is_tall_wall(Vec3 center, const Hit& hit) {
  const float height = hit.point.GetY() - center.GetY();
  return height >= kStepHeight - kTravelerCapsule.half_height && std::abs(hit.normal.GetY()) <= kMaxWallTilt;
}

/// The height of the walkable surface that ends at a contact, if one does.
std::optional<float> find_tread(const Neighborhood& around, const Hit& edge) {
  const Vec3 inward = -horizontal(edge.normal).NormalizedOr(Vec3::sZero());
  for (const float inset : kTreadInsets) {
    const Vec3 above = edge.point + inward * inset + Vec3(0, kMaxNoseHeight + kTreadProbe.radius, 0);
    const auto top = around.cast(kTreadProbe, above, Vec3(0, -kMaxNoseHeight - kTreadProbe.radius, 0));
    if (top && top->fraction > 0 && is_walkable(top->normal)) return top->point.GetY();
  }
  return std::nullopt;
}

bool has_floor_within_a_step(const Neighborhood& around, Vec3 center) {
  const Vec3 above_soles = center - Vec3(0, kFeetOffset - kFloorProbe.radius, 0);
  return around.cast(kFloorProbe, above_soles, Vec3(0, -kStepHeight, 0)).has_value();
}

/// The round end of the capsule meets the edge of a stair at a steep angle, and must be able to stand there on its way
/// up. The edge of a cliff differs in having no floor below.
std::optional<Footing> footing_at(const Neighborhood& around, Vec3 center, const Hit& hit) {
  if (is_walkable(hit.normal)) return Footing{.body = hit.body, .height = hit.point.GetY()};
  const std::optional<float> tread = find_tread(around, hit);
  if (tread && has_floor_within_a_step(around, center)) return Footing{.body = hit.body, .height = *tread};
  return std::nullopt;
}

/// Whether steep surfaces together leave no way down that is steeper than walkable ground.
bool holds_weight(const Planes& planes) {
  return planes.clip(-Vec3::sAxisY()).LengthSq() <= 1 - JPH::Square(kMinGroundNormalY);
}

/// Tries a move from `lift` metres higher. It must end on footing at most a step up, and get farther than `to_beat`.
std::optional<Descent> step_over(const Neighborhood& around, Vec3 start, Vec3 displacement, float lift, Vec3 to_beat) {
  const Vec3 heading = displacement.Normalized();
  const auto gains = [&](Vec3 end) { return heading.Dot(end - to_beat) > kMinStepGain; };
  Vec3 raised = start;
  move_until_hit(around, raised, Vec3(0, lift, 0));
  const Slide across = advance(around, raised, displacement);
  if (!gains(across.end)) return std::nullopt;

  Descent landing = descend(around, across.end, across.end.GetY() - start.GetY() + kSnapDistance, start);
  const float floor = start.GetY() - kFeetOffset - kSkin;
  if (!landing.footing || landing.footing->height - floor > kStepHeight || !gains(landing.end)) return std::nullopt;
  landing.obstructed |= across.obstructed;
  return landing;
}

}  // namespace

Vec3 within_speed_limit(const Neighborhood& around, Vec3 traveled, Vec3 displacement) {
  const float max_travel_sq = JPH::Square(around.speed_limit() * kTickSeconds);
  const Vec3 from = horizontal(traveled);
  const Vec3 drift = horizontal(displacement);
  if ((from + drift).LengthSq() <= max_travel_sq || drift.IsNearZero()) return displacement;
  const float along = from.Dot(drift);
  const float room = std::max(max_travel_sq - from.LengthSq(), 0.0F);
  return displacement * ((std::sqrt(along * along + drift.LengthSq() * room) - along) / drift.LengthSq());
}

Slide slide(const Neighborhood& around, Vec3 start, Vec3 displacement, Obstacles obstacles) {
  Slide result{.end = start};
  Planes planes;
  for (int i = 0; i < kMaxSlides; ++i) {
    const auto hit = move_until_hit(around, result.end, planes.clip(displacement), obstacles);
    if (!hit) break;
    result.obstructed = true;
    displacement *= 1 - hit->fraction;
    planes.add(hit->normal);
  }
  return result;
}

Advance advance(const Neighborhood& around, Vec3 start, Vec3 displacement) {
  Advance result{{.end = start}};
  Planes walls;
  Vec3 gradient = Vec3::sZero();
  for (int i = 0; i < kMaxSlides; ++i) {
    const Vec3 level = walls.clip(displacement);
    const auto hit = move_until_hit(around, result.end, level + Vec3(0, gradient.Dot(level), 0));
    if (!hit) return result;
    displacement *= 1 - hit->fraction;
    if (is_walkable(hit->normal)) {
      gradient = gradient_of(hit->normal);
    } else {
      // The wall stands on the line where the obstacle crosses the slope being climbed.
      walls.add((horizontal(hit->normal) + gradient * hit->normal.GetY()).NormalizedOr(Vec3::sZero()));
      result.obstructed = true;
      result.met_ledge |= !is_tall_wall(result.end, *hit);
    }
  }
  result.obstructed = result.met_ledge = true;
  return result;
}

Descent descend(const Neighborhood& around, Vec3 start, float distance, Vec3 tick_start) {
  Descent result{{.end = start}, std::nullopt};
  Planes planes;
  for (int i = 0; i < kMaxSlides; ++i) {
    const Vec3 displacement = within_speed_limit(around, result.end - tick_start, planes.clip(Vec3(0, -distance, 0)));
    const auto hit = move_until_hit(around, result.end, displacement);
    if (!hit) break;
    result.footing = footing_at(around, result.end, *hit);
    if (result.footing) break;
    result.obstructed = true;
    distance *= 1 - hit->fraction;
    planes.add(hit->normal);
    if (holds_weight(planes)) {
      result.footing = Footing{.body = hit->body, .height = hit->point.GetY()};
      break;
    }
  }
  return result;
}

Descent walk(const Neighborhood& around, Vec3 start, Vec3 displacement) {
  const Advance level = advance(around, start, displacement);
  if (level.met_ledge) {
    for (const float lift : kStepLifts) {
      if (const auto stepped = step_over(around, start, displacement, lift, level.end)) return *stepped;
    }
  }
  Descent landing = descend(around, level.end, kSnapDistance, start);
  if (!landing.footing) return {level, std::nullopt};
  landing.obstructed |= level.obstructed;
  return landing;
}

}  // namespace dw::physics
