#pragma once

#include "components/object.h"
#include "components/roles/route.h"

namespace dw {

struct Platform {
  uint32_t object = 0;
  BodyKey key{};
  Route route;
  bool starts_on = true;
  Solid solid;

  static Declaration<Platform> declare();
  void attach(const Owner& owner) { key = body_key(owner.object.id); }
};

}  // namespace dw
