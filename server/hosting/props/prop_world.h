#pragma once

#include <map>

#include "simulation/motion/prop_solver.h"

// After core/math.h, which brings the Jolt.h that these need.
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace dw::props {

/// In the place's frame.
struct Motion {
  Pose pose;
  Vec3 velocity = Vec3::sZero();
  Vec3 spin = Vec3::sZero();
};

/// A Jolt world of one place's awake props. It puts none of them to sleep, since Jolt cannot tell rest on a platform.
class PropWorld final : private JPH::ContactListener {
 public:
  explicit PropWorld(const CollisionSet& fixed);

  JPH::BodyID add(const Prop& prop, const JPH::Shape& shape, const Motion& motion);
  void remove(JPH::BodyID prop);

  /// Pushes the prop out of the traveler's way, if they touch, with no more than a traveler's strength.
  void shove(JPH::BodyID prop, const Shover& shover);
  /// One tick. `bodies` are the platforms and doors that a prop might meet.
  void step(std::span<const MovingBody> bodies);

  Motion motion_of(JPH::BodyID prop) const;
  /// The platform or door that bore it in the last step, itself or through other props; otherwise zero.
  BodyKey support_of(JPH::BodyID prop) const;

 private:
  /// Of all that a prop touches, what pushes it most nearly upward.
  struct Footing {
    JPH::BodyID ground;
    float upward = 0;
  };

  void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& contact,
                      JPH::ContactSettings&) override;
  void OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& contact,
                          JPH::ContactSettings& settings) override {
    OnContactAdded(first, second, contact, settings);
  }

  JPH::BodyID add_scenery(const CollisionSet& colliders, JPH::EMotionType motion, BodyKey key);
  void drive(std::span<const MovingBody> bodies);
  void resist_rolling();
  JPH::BodyInterface& bodies() { return system_.GetBodyInterfaceNoLock(); }
  const JPH::Body& body(JPH::BodyID id) const { return *system_.GetBodyLockInterfaceNoLock().TryGetBody(id); }

  JPH::BroadPhaseLayerInterfaceTable layers_{1, 1};
  JPH::ObjectVsBroadPhaseLayerFilter any_layer_;
  JPH::ObjectLayerPairFilter any_pair_;
  JPH::TempAllocatorImplWithMallocFallback scratch_;
  JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
  JPH::PhysicsSystem system_;

  std::map<BodyKey, JPH::BodyID> driven_;
  /// By the index of a body's id.
  std::vector<Footing> footings_;
};

}  // namespace dw::props
