#pragma once

// Jolt meets a place's colliders where they already are, in the engine's own trees. So nothing is built for a place,
// however large, and a revision leaves nothing to rebuild.

#include "physics/collision.h"

// After core/math.h, which brings the Jolt.h that this needs.
#include <Jolt/Physics/Collision/Shape/Shape.h>

namespace dw::props {

/// Once, after JPH::RegisterTypes().
void register_scenery();

/// A shape for a static or kinematic body. It only collides, and only while the colliders live.
JPH::ShapeRefC scenery_shape(const CollisionSet& colliders);

/// Whether `box`, in the frame `pose`, touches colliders that are in the frame `frame`.
bool touches(const AABox& box, const Pose& pose, const CollisionSet& colliders, const Pose& frame);

}  // namespace dw::props
