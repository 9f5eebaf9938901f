#pragma once

#include "components/object.h"
#include "components/roles/route.h"

namespace dw {

struct Npc {
  uint32_t object = 0;
  std::string name;
  /// Not eased. Without one it stands still.
  std::optional<Route> route;
  /// Clips of the model that is the object's first piece.
  std::optional<uint32_t> idle_clip;
  std::optional<uint32_t> walk_clip;
  /// Metres covered by one loop of the walk clip.
  float stride = 1.5F;
  /// Radians that its object's looks are turned by, so that they face -Z.
  float turn = normalize_angle(JPH::DegreesToRadians(180));

  static Declaration<Npc> declare();
  void attach(const Owner& owner) const;
};

}  // namespace dw
