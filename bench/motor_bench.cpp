#include "support/jolt_world.h"

// After core/math.h, which brings the Jolt.h that these need.
#include <Jolt/Geometry/ConvexSupport.h>
#include <Jolt/Geometry/EPAPenetrationDepth.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>

#include <benchmark/benchmark.h>

#include "components/rules/controls.h"
#include "motor_scenes.h"
#include "physics/motor_settings.h"
#include "physics/shapes.h"

namespace dw::test {
namespace {

constexpr int kTravelers = 64;

class OurMotor {
 public:
  OurMotor(const CollisionScene& scene, Vec3 center) : scene_(scene), state_{.position = to_float3(center)} {}

  Vec3 position() const { return Vec3(state_.position); }
  void step(const MotorInput& input) { state_ = step_motor(scene_, state_, input); }

 private:
  CollisionScene scene_;
  MotorState state_;
};

/// Jolt's character, with our capsule, slope, step and snap.
class JoltMotor {
 public:
  JoltMotor(JoltWorld& world, Vec3 center) {
    JPH::CharacterVirtualSettings settings;
    settings.mShape = new JPH::CapsuleShape(kTravelerCapsule.half_height, kTravelerCapsule.radius);
    settings.mMaxSlopeAngle = JPH::ACos(physics::kMinGroundNormalY);
    character_ = new JPH::CharacterVirtual(&settings, center, Quat::sIdentity(), &world.system());
  }

  Vec3 position() const { return character_->GetPosition(); }

  void step(const MotorInput& input) {
    static JPH::TempAllocatorImpl allocator(1 << 20);
    const Vec3 gravity(0, -Mobility().gravity, 0);
    float rising = character_->GetLinearVelocity().GetY();
    if (character_->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround) {
      rising = input.jump ? input.jump_speed : 0;
    }
    character_->SetLinearVelocity(input.wish + Vec3(0, rising, 0) + gravity * kTickSeconds);
    character_->ExtendedUpdate(kTickSeconds, gravity,
                               {.mStickToFloorStepDown = Vec3(0, -physics::kSnapDistance, 0),
                                .mWalkStairsStepUp = Vec3(0, physics::kStepHeight, 0)},
                               {}, {}, {}, {}, allocator);
  }

 private:
  JPH::Ref<JPH::CharacterVirtual> character_;
};

/// An iteration is one step of one of the wandering travelers.
template <typename Motor, typename World>
void wander(benchmark::State& timer, World& world) {
  Random random(2);
  std::vector<std::pair<Motor, Wanderer>> travelers;
  for (int i = 0; i < kTravelers; ++i) {
    const Vec3 center = random_between(random, Vec3(-18, 4, -18), Vec3(18, 4, 18));
    travelers.emplace_back(Motor(world, center), Wanderer(random.next(), 26));
  }
  size_t turn = 0;
  for ([[maybe_unused]] auto iteration : timer) {
    auto& [motor, wanderer] = travelers[turn++ % kTravelers];
    motor.step(wanderer.next(motor.position()));
  }
  for (const auto& [motor, wanderer] : travelers) {
    if (motor.position().GetY() < -2) timer.SkipWithError("a traveler fell out of the scene");
  }
}

void motor_step(benchmark::State& timer, Solids (*solids)()) {
  const auto colliders = build_solids(solids());
  const CollisionScene scene{.fixed = colliders.get()};
  wander<OurMotor>(timer, scene);
}

void motor_step_jolt(benchmark::State& timer, Solids (*solids)()) {
  JoltWorld world(solids());
  wander<JoltMotor>(timer, world);
}

constexpr int kSteps = kTravelers * 20 * kTicksPerSecond;
BENCHMARK_CAPTURE(motor_step, boxes, boxes)->Iterations(kSteps);
BENCHMARK_CAPTURE(motor_step_jolt, boxes, boxes)->Iterations(kSteps);
BENCHMARK_CAPTURE(motor_step, mesh, mesh)->Iterations(kSteps);
BENCHMARK_CAPTURE(motor_step_jolt, mesh, mesh)->Iterations(kSteps);

/// An iteration casts the traveler's capsule at one shape around the origin, from a random side.
template <typename Cast>
void cast_from_all_sides(benchmark::State& timer, const Cast& cast) {
  Random random(3);
  for ([[maybe_unused]] auto iteration : timer) {
    const Vec3 start = random_within(random, 1).NormalizedOr(Vec3::sAxisY()) * 2;
    benchmark::DoNotOptimize(cast(start, random_within(random, 1) - start));
  }
}

template <typename Shape>
void capsule_cast(benchmark::State& timer, const Shape& shape) {
  cast_from_all_sides(timer, [&](Vec3 start, Vec3 displacement) {
    return physics::cast_against(shape, kTravelerCapsule, start, displacement, 1);
  });
}

/// The general method that our closed-form distances stand in for.
template <typename Shape>
void capsule_cast_gjk(benchmark::State& timer, const Shape& shape) {
  const AABox axis(Vec3(0, -kTravelerCapsule.half_height, 0), Vec3(0, kTravelerCapsule.half_height, 0));
  cast_from_all_sides(timer, [&](Vec3 start, Vec3 displacement) {
    float fraction = 1;
    Vec3 on_capsule, on_shape, normal;
    JPH::EPAPenetrationDepth().CastShape(Mat44::sTranslation(start), displacement, 1e-4F, 1e-4F, axis, shape,
                                         kTravelerCapsule.radius, 0, false, fraction, on_capsule, on_shape, normal);
    return fraction;
  });
}

BENCHMARK_CAPTURE(capsule_cast, box, physics::Box::from_transform(Mat44::sIdentity()));
BENCHMARK_CAPTURE(capsule_cast_gjk, box, AABox(Vec3::sZero(), 0.5F));
BENCHMARK_CAPTURE(capsule_cast, triangle,
                  physics::Triangle::from_corners(Vec3::sAxisX(), Vec3::sAxisY(), -Vec3::sAxisZ()));
BENCHMARK_CAPTURE(capsule_cast_gjk, triangle,
                  JPH::TriangleConvexSupport(Vec3::sAxisX(), Vec3::sAxisY(), -Vec3::sAxisZ()));

}  // namespace
}  // namespace dw::test
