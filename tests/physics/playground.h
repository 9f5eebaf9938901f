#pragma once

#include <algorithm>
#include <functional>

#include <gtest/gtest.h>

#include "core/time.h"
#include "support/collision_scenes.h"

namespace dw::test {

inline constexpr float kWalk = 2.5F;
inline constexpr float kRun = 6.5F;
/// Soles hover by the motor's skin, so heights are compared to within this.
inline constexpr float kHeightTolerance = 0.02F;

/// `degrees` from +X toward +Z.
inline Vec3 heading(float speed, float degrees = 0) {
  return yaw_rotation(-JPH::DegreesToRadians(degrees)) * Vec3(speed, 0, 0);
}

/// A slab whose top passes through the line x = `foot`, y = 0, and rises toward +X.
inline Solid ramp(float degrees, float foot = 0, float length = 40) {
  const Quat tilt = Quat::sRotation(Vec3::sAxisZ(), JPH::DegreesToRadians(degrees));
  return {.transform = {.translation = Vec3(foot, 0, 0) + tilt * Vec3(0, -0.5F, 0),
                        .rotation = tilt,
                        .scale = Vec3(length, 1, 60)}};
}

/// What happened during some ticks.
struct Record {
  int airborne_ticks = 0;
  float highest = -FLT_MAX;
  float lowest = FLT_MAX;
  float slowest = FLT_MAX;
  float fastest = 0;
  /// The longest horizontal move of one tick, as a speed.
  float fastest_travel = 0;
  float deepest_in_fixed = 0;
};

enum class Form { Boxes, Meshes };

/// One traveler in a scene. Each test runs twice: on its boxes, and on the same boxes made of triangles.
class Playground : public testing::TestWithParam<Form> {
 protected:
  using Route = std::function<Pose(float seconds)>;

  void build(const Solids& solids) {
    fixed_ = in_form(solids);
    scene.fixed = fixed_.get();
  }

  BodyKey add_body(const Solids& solids, const Route& route) {
    const auto key = static_cast<BodyKey>(bodies_.size() + 1);
    movers_.push_back({.colliders = in_form(solids), .route = route});
    bodies_.push_back({.key = key, .colliders = movers_.back().colliders.get(), .current = route(seconds())});
    scene.moving = bodies_;
    return key;
  }

  void drop_at(Vec3 soles) { state = {.position = to_float3(soles + Vec3(0, kFeetOffset, 0))}; }

  void stand_at(Vec3 soles) {
    drop_at(soles + Vec3(0, 0.02F, 0));
    for (int i = 0; i < kTicksPerSecond && !state.grounded; ++i) step();
    ASSERT_TRUE(state.grounded);
  }

  void step(const MotorInput& input = {}) {
    ++tick_;
    for (size_t i = 0; i < bodies_.size(); ++i) {
      bodies_[i].previous = std::exchange(bodies_[i].current, movers_[i].route(seconds()));
    }
    state = step_motor(scene, state, input);
  }

  Record move(Vec3 wish, float duration) {
    return play({.wish = wish}, duration, [] { return false; });
  }
  Record wait(float duration) { return move(Vec3::sZero(), duration); }
  Record move_until(Vec3 wish, const std::function<bool()>& done) { return play({.wish = wish}, 30, done); }

  /// Until the landing.
  Record jump(Vec3 wish = Vec3::sZero()) {
    step({.wish = wish, .jump = true});
    return move_until(wish, [this] { return state.grounded; });
  }

  Record play(const MotorInput& input, float duration, const std::function<bool()>& done) {
    Record record;
    for (long ticks = std::lround(duration * kTicksPerSecond); ticks > 0 && !done(); --ticks) {
      const Vec3 before = feet();
      step(input);
      note(record, before);
    }
    return record;
  }

  /// Whether, given a moment to stop, the state stays the same bit for bit.
  bool comes_to_rest() {
    wait(0.25F);
    const MotorState resting = state;
    play({}, 1, [&] { return state != resting; });
    return state == resting && state.grounded;
  }

  Vec3 feet() const { return world_position(scene, state) - Vec3(0, kFeetOffset, 0); }
  float speed() const { return horizontal(Vec3(state.velocity)).Length(); }
  float seconds() const { return static_cast<float>(tick_) * kTickSeconds; }
  const Pose& pose_of(BodyKey key) const { return bodies_[static_cast<size_t>(key) - 1].current; }

  CollisionScene scene;
  MotorState state;

 private:
  struct Mover {
    std::shared_ptr<const CollisionSet> colliders;
    Route route;
  };

  static std::shared_ptr<const CollisionSet> in_form(Solids solids) {
    for (Solid& solid : solids) {
      if (GetParam() == Form::Meshes && solid.indices.empty()) solid = as_mesh(solid);
    }
    return build_solids(solids);
  }

  void note(Record& record, Vec3 before) const {
    const Vec3 now = feet();
    record.airborne_ticks += state.grounded ? 0 : 1;
    record.highest = std::max(record.highest, now.GetY());
    record.lowest = std::min(record.lowest, now.GetY());
    record.slowest = std::min(record.slowest, speed());
    record.fastest = std::max(record.fastest, speed());
    record.fastest_travel = std::max(record.fastest_travel, horizontal(now - before).Length() / kTickSeconds);
    if (const auto overlap = deepest_overlap({.fixed = scene.fixed}, kTravelerCapsule, world_position(scene, state))) {
      record.deepest_in_fixed = std::max(record.deepest_in_fixed, overlap->depth);
    }
  }

  std::shared_ptr<const CollisionSet> fixed_;
  std::vector<Mover> movers_;
  std::vector<MovingBody> bodies_;
  int tick_ = 0;
};

/// Instantiates a suite of Playground tests.
#define DW_PLAYGROUND_SUITE(Suite)                                              \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(Form::Boxes, Form::Meshes), \
                           [](const auto& form) { return form.param == Form::Boxes ? "Boxes" : "Meshes"; })

}  // namespace dw::test
