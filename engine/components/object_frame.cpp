#include "components/object_frame.h"

namespace dw {
namespace {

/// The half turn that reverses these axes.
Quat half_turn(bool reverse_y, bool reverse_z) {
  if (reverse_y) return reverse_z ? Quat(1, 0, 0, 0) : Quat(0, 0, 1, 0);
  return reverse_z ? Quat(0, 1, 0, 0) : Quat::sIdentity();
}

}  // namespace

ObjectFrame ObjectFrame::child(const Transform& local) const {
  // Any mirroring is a half turn after, perhaps, a mirroring along X, which a rotation passes by reversing two angles.
  const Vec3 signs = scale.GetSign();
  ObjectFrame frame{.mirrored = mirrored != (signs.GetX() * signs.GetY() * signs.GetZ() < 0), .scale = local.scale};
  const Quat turn(Vec4(frame.turns(local.rotation.GetXYZ()), local.rotation.GetW()));
  frame.pose = {stretch().Multiply3x3(local.translation), half_turn(signs.GetY() < 0, signs.GetZ() < 0) * turn};
  frame.inherited = Mat44::sRotation(frame.pose.rotation.Conjugated()) * stretch() * Mat44::sRotation(local.rotation);
  return frame;
}

}  // namespace dw
