#pragma once

#include <map>

#include "content/content.h"

// After core/math.h, which brings the Jolt.h that this needs.
#include <Jolt/Physics/Collision/Shape/Shape.h>

namespace dw::props {

/// The shapes of one revision's props, each built when it is first wanted: a convex part for each piece.
class PropShapes {
 public:
  void begin_tick() { hulls_built_ = 0; }

  /// Null if it is not built yet, and this tick has built its share.
  const JPH::Shape* obtain(const Object& object, const Prop& prop);

 private:
  JPH::ShapeRefC build(const Object& object, const Prop& prop);

  std::map<const Object*, JPH::ShapeRefC> shapes_;
  size_t hulls_built_ = 0;
};

}  // namespace dw::props
