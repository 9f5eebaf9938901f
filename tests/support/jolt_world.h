#pragma once

// The same solids in the full Jolt library: the tests' oracle and the benchmarks' rival.

#include "support/collision_scenes.h"

// After core/math.h, which brings the Jolt.h that these need.
#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

namespace dw::test {

class JoltWorld {
 public:
  explicit JoltWorld(const Solids& solids) {
    layers_.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
    // Jolt clears its tables of pairs and contacts four entries at a time, however few they have.
    system_.Init(static_cast<uint32_t>(solids.size()), 0, 4, 4, layers_, any_layer_, any_pair_);
    for (const Solid& solid : solids) {
      system_.GetBodyInterface().CreateAndAddBody(body_of(solid), JPH::EActivation::DontActivate);
    }
    system_.OptimizeBroadPhase();
  }

  JPH::PhysicsSystem& system() { return system_; }

 private:
  /// Jolt needs its allocator and its types before anything else of it is made.
  struct Library {
    Library() {
      static JPH::Factory* const factory = [] {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
        return JPH::Factory::sInstance;
      }();
      (void)factory;
    }
  };

  static JPH::BodyCreationSettings body_of(const Solid& solid) {
    const auto& [translation, rotation, scale] = solid.transform;
    if (solid.indices.empty()) {
      return {new JPH::BoxShape(scale.Abs() / 2, 0), translation, rotation, JPH::EMotionType::Static, 0};
    }
    const Mat44 matrix = solid.transform.matrix();
    const auto corner = [&](size_t index) { return matrix * Vec3(solid.positions[solid.indices[index]]); };
    JPH::TriangleList triangles;
    for (size_t i = 0; i < solid.indices.size(); i += 3)
      triangles.emplace_back(corner(i), corner(i + 1), corner(i + 2));
    return {JPH::MeshShapeSettings(triangles).Create().Get(), Vec3::sZero(), Quat::sIdentity(),
            JPH::EMotionType::Static, 0};
  }

  Library library_;
  JPH::BroadPhaseLayerInterfaceTable layers_{1, 1};
  JPH::ObjectVsBroadPhaseLayerFilter any_layer_;
  JPH::ObjectLayerPairFilter any_pair_;
  JPH::PhysicsSystem system_;
};

}  // namespace dw::test
