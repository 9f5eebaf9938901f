#pragma once

#include "components/object.h"

namespace dw {

struct Prop {
  uint32_t object = 0;
  std::string name;
  float mass_kg = 5;
  float friction = 0.6F;
  float bounce = 0.2F;
  float reach = kUsualReach;
  /// Of its pieces, in its own frame. Never empty.
  AABox bounds;

  static Declaration<Prop> declare();
  void attach(const Owner& owner) { bounds = bounds_of(owner.object.pieces); }
};

}  // namespace dw
