#pragma once

#include <string>
#include <vector>

#include "components/object.h"

namespace dw {

/// An object that has a script.
struct Scripted {
  uint32_t object = 0;
  std::string script;
  /// A JSON object: those that it sets.
  std::string props = "{}";

  static Declaration<Scripted> declare();
};

/// What a script takes along when it moves or hides a piece of scenery.
struct Movable {
  uint32_t object = 0;
  /// Itself and all that is inside it, of those that are in their place's fixed collision. Sorted.
  std::vector<uint32_t> colliders;
  /// The same, in its own frame.
  Solid lifted;
};

}  // namespace dw
