#pragma once

#include "components/object.h"
#include "components/rules/effects.h"

namespace dw {

/// A box around an object's position.
struct Volume {
  /// In the object's frame, with its scale applied.
  Vec3 half_size = Vec3::sReplicate(0.5F);

  static Type<Volume> keys();
  AABox box() const { return {-half_size, half_size}; }
  /// A box that its groups shear gives way to its bounds.
  void fit(const ObjectFrame& frame) { half_size = box().Transformed(frame.stretch()).mMax; }
};

struct Trigger {
  uint32_t object = 0;
  Volume volume;
  std::vector<Condition> conditions;
  std::vector<Effect> effects;
  std::vector<Effect> emptied;
  bool once = false;
  /// Of this part of the place. Empty for none.
  std::string title;

  static Declaration<Trigger> declare();
  void attach(const Owner& owner) { volume.fit(owner.frame); }
};

}  // namespace dw
