#include "hosting/props/scenery.h"

#include "core/overloaded.h"
#include "hosting/props/limits.h"
#include "physics/geometry.h"

// After core/math.h, which brings the Jolt.h that these need.
#include <Jolt/Core/HashCombine.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/TriangleShape.h>

namespace dw::props {
namespace {

using JPH::CollisionDispatch;
using JPH::ShapeFilter;
using JPH::SubShapeID;
using JPH::SubShapeIDCreator;

constexpr JPH::EShapeSubType kSceneryType = JPH::EShapeSubType::User1;
constexpr uint32_t kPartIdBits = 24;

/// Jolt tells one tick's contacts from another's by these, so a part's is made from where it is.
uint32_t part_id(Vec3 landmark) {
  const Float3 point = to_float3(landmark);
  return static_cast<uint32_t>(JPH::HashBytes(&point, sizeof(point)) >> (64 - kPartIdBits));
}

/// The part of a box that is near a region, in a right-handed frame. Jolt finds a contact less exactly the larger a
/// shape is, and on a whole floor a pebble would never stop trembling.
physics::Box cut_down(physics::Box box, const physics::Region& region) {
  constexpr float kMargin = 2;
  box.frame.SetAxisZ(box.frame.GetAxisX().Cross(box.frame.GetAxisY()));
  AABox kept = region.transformed(box.frame.InversedRotationTranslation()).bounds();
  kept.ExpandBy(Vec3::sReplicate(kMargin));
  const auto inside = [&](Vec3 point) { return Vec3::sClamp(point, -box.half_size, box.half_size); };
  kept = {inside(kept.mMin), inside(kept.mMax)};
  return {box.frame.PreTranslated(kept.GetCenter()), kept.GetExtent()};
}

class Scenery final : public JPH::Shape {
 public:
  explicit Scenery(const CollisionSet& colliders)
      : Shape(JPH::EShapeType::User1, kSceneryType), colliders_(colliders) {}

  /// Calls `visit(shape, frame, id)` for each box and triangle near the region. Both sides of a triangle are solid, so
  /// each is turned to face the region's start.
  template <class Visit>
  void for_each_part(const physics::Region& region, const Visit& visit) const {
    const size_t stride = count_triangles(region) / kMaxTrianglesPerPiece + 1;
    size_t seen = 0;
    const auto on_triangle = [&](const physics::Triangle& face, uint32_t) {
      if (seen++ % stride != 0) return;
      const bool front = face.normal.Dot(region.center - face.a) >= 0;
      const JPH::TriangleShape shape(face.a, front ? face.b : face.c, front ? face.c : face.b);
      visit(shape, Mat44::sIdentity(), part_id(face.a + face.b + face.c));
    };
    const auto on_box = [&](const physics::Box& box, uint32_t) {
      const physics::Box near = cut_down(box, region);
      visit(JPH::BoxShape(near.half_size, 0), near.frame, part_id(box.frame * box.half_size));
    };
    colliders_.for_each_in(region, Mat44::sIdentity(), Overloaded{on_triangle, on_box});
  }

  AABox GetLocalBounds() const override { return {Vec3::sZero(), colliders_.reach()}; }
  JPH::uint GetSubShapeIDBitsRecursive() const override { return kPartIdBits; }
  JPH::MassProperties GetMassProperties() const override { return {.mMass = 1, .mInertia = Mat44::sIdentity()}; }
  const JPH::PhysicsMaterial* GetMaterial(const SubShapeID&) const override { return JPH::PhysicsMaterial::sDefault; }
  Stats GetStats() const override { return {sizeof(*this), 0}; }

  // Stepping rigid bodies asks for none of these.
  float GetInnerRadius() const override { return 0; }
  float GetVolume() const override { return 0; }
  Vec3 GetSurfaceNormal(const SubShapeID&, Vec3) const override { return Vec3::sZero(); }
  void GetSubmergedVolume(const Mat44&, Vec3, const JPH::Plane&, float&, float&, Vec3&) const override {}
  bool CastRay(const JPH::RayCast&, const SubShapeIDCreator&, JPH::RayCastResult&) const override { return false; }
  void CastRay(const JPH::RayCast&, const JPH::RayCastSettings&, const SubShapeIDCreator&, JPH::CastRayCollector&,
               const ShapeFilter&) const override {}
  void CollidePoint(Vec3, const SubShapeIDCreator&, JPH::CollidePointCollector&, const ShapeFilter&) const override {}
  void CollideSoftBodyVertices(const Mat44&, Vec3, const JPH::CollideSoftBodyVertexIterator&, JPH::uint,
                               int) const override {}
  void GetTrianglesStart(GetTrianglesContext&, const AABox&, Vec3, Quat, Vec3) const override {}
  int GetTrianglesNext(GetTrianglesContext&, int, Float3*, const JPH::PhysicsMaterial**) const override { return 0; }

 private:
  size_t count_triangles(const physics::Region& region) const {
    size_t count = 0;
    colliders_.for_each_in(
        region, Mat44::sIdentity(),
        Overloaded{[&](const physics::Triangle&, uint32_t) { ++count; }, [](const physics::Box&, uint32_t) {}});
    return count;
  }

  const CollisionSet& colliders_;
};

void collide(const JPH::Shape* convex, const JPH::Shape* scenery, Vec3 scale, Vec3, const Mat44& pose,
             const Mat44& frame, const SubShapeIDCreator& convex_id, const SubShapeIDCreator& scenery_id,
             const JPH::CollideShapeSettings& settings, JPH::CollideShapeCollector& hits, const ShapeFilter& filter) {
  const AABox bounds = convex->GetWorldSpaceBounds(frame.InversedRotationTranslation() * pose, scale);
  const physics::Region region{bounds.GetCenter(),
                               bounds.GetExtent() + Vec3::sReplicate(settings.mMaxSeparationDistance)};
  static_cast<const Scenery*>(scenery)->for_each_part(region, [&](const auto& part, const Mat44& local, uint32_t id) {
    if (hits.ShouldEarlyOut()) return;
    CollisionDispatch::sCollideShapeVsShape(convex, &part, scale, Vec3::sOne(), pose, frame * local, convex_id,
                                            scenery_id.PushID(id, kPartIdBits), settings, hits, filter);
  });
}

/// The cast is in the scenery's frame.
void sweep(const JPH::ShapeCast& cast, const JPH::ShapeCastSettings& settings, const JPH::Shape* scenery, Vec3,
           const ShapeFilter& filter, const Mat44& frame, const SubShapeIDCreator& convex_id,
           const SubShapeIDCreator& scenery_id, JPH::CastShapeCollector& hits) {
  const physics::Region region{cast.mShapeWorldBounds.GetCenter(), cast.mShapeWorldBounds.GetExtent(), cast.mDirection};
  static_cast<const Scenery*>(scenery)->for_each_part(region, [&](const auto& part, const Mat44& local, uint32_t id) {
    CollisionDispatch::sCastShapeVsShapeLocalSpace(cast.PostTransformed(local.InversedRotationTranslation()), settings,
                                                   &part, Vec3::sOne(), filter, frame * local, convex_id,
                                                   scenery_id.PushID(id, kPartIdBits), hits);
  });
}

}  // namespace

void register_scenery() {
  // Jolt takes compound shapes apart, and puts the dynamic body of a pair first.
  for (const JPH::EShapeSubType convex : JPH::sConvexSubShapeTypes) {
    CollisionDispatch::sRegisterCollideShape(convex, kSceneryType, collide);
    CollisionDispatch::sRegisterCastShape(convex, kSceneryType, sweep);
  }
}

JPH::ShapeRefC scenery_shape(const CollisionSet& colliders) { return new Scenery(colliders); }

bool touches(const AABox& box, const Pose& pose, const CollisionSet& colliders, const Pose& frame) {
  const JPH::BoxShape shape(box.GetExtent(), 0);
  const Scenery scenery(colliders);
  JPH::CollideShapeSettings settings;
  settings.mMaxSeparationDistance = kTouchDistance;
  JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> hit;
  collide(&shape, &scenery, Vec3::sOne(), Vec3::sOne(), pose.matrix().PreTranslated(box.GetCenter()), frame.matrix(),
          {}, {}, settings, hit, {});
  return hit.HadHit();
}

}  // namespace dw::props
