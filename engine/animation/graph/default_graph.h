#pragma once

#include "animation/graph/graph.h"

namespace dw {

/// What a character plays for each part of the default graph.
struct ClipRoles {
  std::optional<ClipRef> idle{}, walk{}, run{}, back{}, left{}, right{}, jump{}, fall{}, land{}, climb{}, carry{},
      sit{};
  /// One pose of it is held in the air, in place of a jump and a fall.
  std::optional<ClipRef> airborne{};
  float airborne_at = 0.5F;
  /// Metres covered by one loop of the walk. Without it, that is measured.
  std::optional<float> stride{};
};

/// With `shares`, the shared clips take each role that has no clip. Without, that role is left out.
std::vector<Layer> default_graph(ClipRoles roles, bool shares);

}  // namespace dw
