#include "support/jolt_world.h"

// After core/math.h, which brings the Jolt.h that these need.
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include <gtest/gtest.h>

#include "core/time.h"

namespace dw::test {
namespace {

/// In metres. Jolt's answers are iterated to about a tenth of this.
constexpr float kAgreement = 2e-3F;

/// One scene in our structures and in Jolt's.
class Twins {
 public:
  explicit Twins(const Solids& solids) : jolt_(solids), ours_(build_solids(solids)) {}

  CollisionScene scene() const { return {.fixed = ours_.get()}; }

  /// Zero when free. Where the capsule's axis itself is in a shape, Jolt's search can stop up to a radius short, so
  /// only the fact of such an overlap is compared.
  float jolt_depth(Capsule capsule, Vec3 center) {
    const JPH::CapsuleShape shape(capsule.half_height, capsule.radius);
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    JPH::ClosestHitCollisionCollector<JPH::CollideShapeCollector> deepest;
    jolt_.system().GetNarrowPhaseQuery().CollideShape(&shape, Vec3::sOne(), Mat44::sTranslation(center), settings,
                                                      center, deepest);
    return deepest.HadHit() ? deepest.mHit.mPenetrationDepth : 0;
  }

  /// One when nothing is hit.
  float jolt_fraction(Capsule capsule, Vec3 center, Vec3 displacement) {
    const JPH::CapsuleShape shape(capsule.half_height, capsule.radius);
    JPH::ShapeCastSettings settings;
    settings.SetBackFaceMode(JPH::EBackFaceMode::CollideWithBackFaces);
    settings.mUseShrunkenShapeAndConvexRadius = true;
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> first;
    jolt_.system().GetNarrowPhaseQuery().CastShape({&shape, Vec3::sOne(), Mat44::sTranslation(center), displacement},
                                                   settings, center, first);
    return first.HadHit() ? first.mHit.mFraction : 1;
  }

 private:
  JoltWorld jolt_;
  std::shared_ptr<const CollisionSet> ours_;
};

/// Boxes, and meshes that are stretched, tilted and now and then mirrored, on a floor.
Solids clutter(Random& random) {
  Solids solids = box_field(random, 16, 50);
  for (Solid& solid : std::span(solids).subspan(1)) {
    if (random.one_in(2)) continue;
    const Transform transform = solid.transform;
    solid = random.one_in(4) ? terrain(1.5F, 12, 1) : as_mesh({});
    solid.transform = transform;
    if (random.one_in(3)) solid.transform.scale *= Vec3(-1, 1, 1);
  }
  return solids;
}

Capsule random_capsule(Random& random) { return {random.between(0.01F, 0.8F), random.between(0.05F, 0.5F)}; }
Capsule grown(Capsule capsule, float margin) { return {capsule.half_height, capsule.radius + margin}; }
Vec3 random_center(Random& random) { return random_between(random, Vec3(-8, 0, -8), Vec3(8, 3.5F, 8)); }

class Oracle : public testing::TestWithParam<int> {
 protected:
  Random random{static_cast<uint64_t>(GetParam())};
  Twins twins{clutter(random)};
};

INSTANTIATE_TEST_SUITE_P(Seed, Oracle, testing::Range(0, 12));

TEST_P(Oracle, OverlapsAgree) {
  int overlaps = 0;
  for (int i = 0; i < 2000; ++i) {
    const Capsule capsule = random_capsule(random);
    const Vec3 center = random_center(random);
    const float depth = deepest_overlap(twins.scene(), capsule, center).value_or(Overlap{}).depth;
    overlaps += depth > 0 ? 1 : 0;
    if (depth < capsule.radius) {
      ASSERT_NEAR(depth, twins.jolt_depth(capsule, center), kAgreement) << i;
    } else {
      ASSERT_GT(twins.jolt_depth({capsule.half_height, kAgreement}, center), 0) << i;
    }
  }
  EXPECT_GT(overlaps, 300);
}

TEST_P(Oracle, ABoxIsLeftByTheShortestWay) {
  const Solid box = box_field(random, 1, 1).back();
  Twins one({box});
  for (int i = 0; i < 200; ++i) {
    const Vec3 center = box.transform.matrix() * random_within(random, 0.5F);
    const Overlap overlap = deepest_overlap(one.scene(), kTravelerCapsule, center).value();
    const auto is_free = [&](Vec3 move) { return one.jolt_depth(kTravelerCapsule, center + move) == 0; };
    ASSERT_TRUE(is_free(overlap.normal * (overlap.depth + kAgreement))) << i;
    for (int attempt = 0; attempt < 20; ++attempt) {
      const Vec3 direction = (overlap.normal * random.between(0, 2) + random_within(random, 1)).Normalized();
      ASSERT_FALSE(is_free(direction * (overlap.depth - kAgreement))) << i;
    }
  }
}

TEST_P(Oracle, CastsAgree) {
  int hits = 0;
  for (int i = 0; i < 2000; ++i) {
    const Capsule capsule = random_capsule(random);
    const Vec3 center = random_center(random);
    const Vec3 displacement = random_within(random, 4);
    if (twins.jolt_depth(grown(capsule, 2 * kAgreement), center) > 0) continue;
    const std::optional<Hit> hit = cast_capsule(twins.scene(), capsule, center, displacement);
    // A graze makes the fraction itself ill-conditioned, so it is bracketed by a fatter and a thinner capsule.
    const float fraction = hit ? hit->fraction : 1;
    ASSERT_GE(fraction, twins.jolt_fraction(grown(capsule, kAgreement), center, displacement)) << i;
    ASSERT_LE(fraction, twins.jolt_fraction(grown(capsule, -kAgreement), center, displacement)) << i;
    if (!hit) continue;
    ++hits;
    const Vec3 pressed = center + displacement * fraction - hit->normal * 0.02F;
    ASSERT_NEAR(twins.jolt_depth(capsule, pressed), 0.02F, kAgreement) << i;
  }
  EXPECT_GT(hits, 300);
}

TEST_P(Oracle, ARandomWalkNeverEndsInsideGeometryOrUnderTheFloor) {
  MotorState state{.position = {0, 5, 0}};
  Wanderer wanderer(random.next(), 5);
  float traveled = 0;
  for (int tick = 0; tick < 6000; ++tick) {
    const Vec3 before(state.position);
    state = step_motor(twins.scene(), state, wanderer.next(before));
    const Vec3 center(state.position);
    const float travel = horizontal(center - before).Length();
    traveled += travel;
    ASSERT_EQ(twins.jolt_depth(kTravelerCapsule, center), 0) << tick;
    ASSERT_GE(center.GetY(), kFeetOffset) << tick;
    ASSERT_LE(travel, kMaxHorizontalSpeed * kTickSeconds + 1e-5F) << tick;
    ASSERT_LE(horizontal(Vec3(state.velocity)).Length(), kMaxHorizontalSpeed) << tick;
  }
  EXPECT_GT(traveled, 50);
}

TEST_P(Oracle, ATravelerComesToRestWhereverItIsDropped) {
  for (int drop = 0; drop < 100; ++drop) {
    MotorState state{.position = to_float3(random_between(random, Vec3(-5, 5, -5), Vec3(5, 5, 5)))};
    for (int tick = 0; tick < 4 * kTicksPerSecond; ++tick) state = step_motor(twins.scene(), state, {});
    ASSERT_TRUE(state.grounded) << drop;
    ASSERT_TRUE(step_motor(twins.scene(), state, {}) == state) << drop;
  }
}

}  // namespace
}  // namespace dw::test
