#pragma once

#include "components/object.h"
#include "components/roles/route.h"

namespace dw {

struct Character;

struct Npc {
  uint32_t object = 0;
  std::string name;
  /// Not eased. Without one it stands still.
  std::optional<Route> route;
  /// Of the model that is the object's first piece. Null if nothing moves that.
  std::shared_ptr<const Character> character{};
  /// Without a character: metres for two footsteps.
  float stride = 1.5F;
  /// Radians that its object's looks are turned by, so that they face -Z.
  float turn = normalize_angle(JPH::DegreesToRadians(180));

  static Declaration<Npc> declare();
  void attach(const Owner& owner) const;
};

}  // namespace dw
