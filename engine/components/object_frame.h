#pragma once

#include "core/math.h"

namespace dw {

/// An object's transform in its place, split into a rigid pose and what remains: `pose.matrix() * stretch()`.
/// The pose's Y and Z follow the object's own, so whatever mirroring its groups add is along its X.
struct ObjectFrame {
  Pose pose;
  /// The scale of the groups around it, seen in its own frame. Under an uneven one, a turned object is sheared.
  Mat44 inherited = Mat44::sIdentity();
  /// Whether those groups mirror it.
  bool mirrored = false;
  Vec3 scale = Vec3::sOne();

  Mat44 stretch() const { return inherited.PreScaled(scale); }
  /// Angles about its own axes, as its groups mirror them.
  Vec3 turns(Vec3 angles) const { return mirrored ? angles * Vec3(1, -1, -1) : angles; }

  /// The frame of a child, as though this one's pose were the identity.
  ObjectFrame child(const Transform& local) const;
};

}  // namespace dw
