#include "physics/neighborhood.h"

#include "physics/geometry.h"

namespace dw::physics {
namespace {

/// A moving body must be this much nearer than fixed geometry to be hit first, in metres. At zero, rounding decides
/// whether a platform that lies flush with the floor carries a traveler, and it decides anew each tick.
constexpr float kFixedPrecedence = 5e-4F;

Region region_of(Capsule capsule, Vec3 center, Vec3 displacement) {
  return {.center = center, .extent = capsule.extent(), .travel = displacement};
}

}  // namespace

template <typename Shape, size_t Capacity>
bool Neighborhood::Gathered<Shape, Capacity>::add(const Shape& shape, uint32_t object, BodyKey body) {
  if (count == Capacity) return false;
  const AABox bounds = shape.bounds();
  entries[count++] = {shape, to_float3(bounds.mMin), to_float3(bounds.mMax), object, body};
  return true;
}

template <typename Shape, size_t Capacity>
template <typename Visit>
void Neighborhood::Gathered<Shape, Capacity>::for_each_in(const AABox& bounds, Visit&& visit) const {
  for (const Entry& entry : std::span(entries).first(count)) {
    const AABox entry_bounds(Vec3::sLoadFloat3Unsafe(entry.min), Vec3::sLoadFloat3Unsafe(entry.max));
    if (bounds.Overlaps(entry_bounds)) visit(entry.shape, entry.object, entry.body);
  }
}

template <typename Visit>
void Neighborhood::for_each_in_scene(Region region, Visit&& visit) const {
  region.center += origin_;
  if (scene_.fixed != nullptr) {
    scene_.fixed->for_each_in(region, Mat44::sTranslation(-origin_),
                              [&](const auto& shape, uint32_t object) { visit(shape, object, BodyKey{}); });
  }
  const AABox bounds = region.bounds();
  for (const MovingBody& body : scene_.moving) {
    if (body.colliders == nullptr) continue;
    if (bounds.GetSqDistanceTo(body.current.position) > JPH::Square(body.colliders->reach())) continue;
    const Mat44 pose = body.current.matrix();
    body.colliders->for_each_in(region.transformed(pose.InversedRotationTranslation()), pose.PostTranslated(-origin_),
                                [&](const auto& shape, uint32_t object) { visit(shape, object, body.key); });
  }
}

template <typename Visit>
void Neighborhood::for_each_in(const Region& region, Visit&& visit) const {
  const AABox bounds = region.bounds();
  if (gathered_bounds_.Contains(bounds)) {
    boxes_.for_each_in(bounds, visit);
    triangles_.for_each_in(bounds, visit);
  } else {
    for_each_in_scene(region, visit);
  }
}

void Neighborhood::gather(const AABox& bounds) {
  boxes_.count = triangles_.count = 0;
  bool complete = true;
  const Region region{.center = bounds.GetCenter(), .extent = bounds.GetExtent()};
  for_each_in_scene(region, [&]<typename Shape>(const Shape& shape, uint32_t object, BodyKey body) {
    if constexpr (std::is_same_v<Shape, Box>) {
      complete = complete && boxes_.add(shape, object, body);
    } else {
      complete = complete && triangles_.add(shape, object, body);
    }
  });
  gathered_bounds_ = complete ? bounds : AABox();
}

std::optional<float> Neighborhood::bare_floor() const {
  if (boxes_.count != 1 || triangles_.count != 0 || !gathered_bounds_.IsValid()) return std::nullopt;
  const auto& [box, min, max, object, body] = boxes_.entries.front();
  if (body != BodyKey{} || box.frame.GetAxisY() != Vec3::sAxisY()) return std::nullopt;
  const AABox around = gathered_bounds_.Transformed(box.frame.InversedRotationTranslation());
  const Vec3 overhang = Vec3::sMax(around.mMax, -around.mMin) - box.half_size;
  if (overhang.GetX() > 0 || overhang.GetZ() > 0) return std::nullopt;
  return box.frame.GetTranslation().GetY() + box.half_size.GetY();
}

std::optional<Hit> Neighborhood::cast(Capsule capsule, Vec3 center, Vec3 displacement, Obstacles obstacles) const {
  const float length = displacement.Length();
  if (length <= kMinApproach) return std::nullopt;
  std::optional<Hit> first;
  float fixed_limit = 1;
  float moving_limit = obstacles == Obstacles::All ? 1 : 0;
  const float precedence = kFixedPrecedence / length;
  for_each_in(region_of(capsule, center, displacement), [&](const auto& shape, uint32_t object, BodyKey body) {
    const bool fixed = body == BodyKey{};
    const auto hit = cast_against(shape, capsule, center, displacement, fixed ? fixed_limit : moving_limit);
    if (!hit) return;
    first = Hit{.fraction = hit->fraction, .point = hit->point, .normal = hit->normal, .object = object, .body = body};
    fixed_limit = std::min(fixed_limit, fixed ? hit->fraction : hit->fraction + precedence);
    moving_limit = std::min(moving_limit, fixed ? hit->fraction - precedence : hit->fraction);
  });
  return first;
}

std::optional<Overlap> Neighborhood::deepest_overlap(Capsule capsule, Vec3 center) const {
  std::optional<Overlap> deepest;
  float nearest = capsule.radius;
  const Axis axis{.center = center, .half_height = capsule.half_height};
  for_each_in(region_of(capsule, center, Vec3::sZero()), [&](const auto& shape, uint32_t object, BodyKey body) {
    if (face_separation(shape, axis).distance >= nearest) return;
    const Contact contact = nearest_contact(shape, axis);
    if (contact.distance >= nearest) return;
    nearest = contact.distance;
    deepest = Overlap{.depth = capsule.radius - nearest, .normal = contact.normal, .object = object, .body = body};
  });
  return deepest;
}

}  // namespace dw::physics
