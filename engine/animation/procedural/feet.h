#pragma once

#include "animation/humanoid/skeleton.h"
#include "physics/collision.h"

namespace dw {

/// Where a humanoid stands in one frame.
struct Footing {
  CollisionScene ground;
  /// In the place: the middle of its soles, were the ground flat, and the way that it faces.
  Vec3 base = Vec3::sZero();
  Vec3 forward = -Vec3::sAxisZ();
  /// From the model's units to metres.
  float scale = 1;
  bool is_walking = false;
  /// Its feet are only kept out of the floor.
  bool is_sitting = false;
};

/// Sets one humanoid's feet on the ground, and holds each where it came down until the clip lifts it. One that is
/// left too far behind takes a step.
class Feet {
 public:
  /// `world` is a composed pose. Without `footing`, as in the air, the feet ease back to the clip.
  void plant(const Skeleton& skeleton, const Footing* footing, float elapsed, std::span<Mat44> world);

 private:
  /// Something to stand on. Each vector is in the frame of `body`.
  struct Spot {
    BodyKey body{};
    /// Under the ankle.
    Vec3 point = Vec3::sZero();
    Vec3 normal = Vec3::sAxisY();
    Vec3 forward = Vec3::sZero();
  };

  struct Foot {
    std::optional<Spot> planted;
    /// From 0 to 1 since it was let go, and what it was off the clip by then.
    float freed = 1;
    Vec3 lag = Vec3::sZero();
    Quat twist = Quat::sIdentity();
    /// Metres that it is lifted by, if the clip has not let it go.
    float hop = 0;
    /// Metres from the base up to its ground, and by which that is still being eased.
    float ground = 0;
    float hover = 0;
    Quat tilt = Quat::sIdentity();

    /// What is made of the clip's ankle.
    Vec3 shift = Vec3::sZero();
    Quat turn = Quat::sIdentity();
  };

  struct Leg;

  void follow(Foot& foot, const Foot& other, const Leg& leg, const Footing& footing, float elapsed) const;

  std::array<Foot, 2> feet_;
  /// Metres by which the hips are moved down.
  float sink_ = 0;
  std::optional<Vec3> last_base_;
  /// In the frame of that body: where the base was when it last stood still, for feet that a conveyor carries.
  std::optional<Spot> standing_;
  Vec3 carried_ = Vec3::sZero();
};

}  // namespace dw
