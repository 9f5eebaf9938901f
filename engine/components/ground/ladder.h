#pragma once

#include "components/object.h"

namespace dw {

struct Ladder {
  uint32_t object = 0;
  /// In m/s.
  float speed = 2.5F;
  /// Of its pieces, in its own frame.
  AABox bounds;

  static Declaration<Ladder> declare();
  void attach(const Owner& owner) { bounds = bounds_of(owner.object.pieces); }
};

}  // namespace dw
