#pragma once

#include "components/object.h"

namespace dw {

struct Seat {
  uint32_t object = 0;
  /// Of its object's id.
  BodyKey key{};
  std::string name = "seat";
  /// In the object's pose: the point that is sat on, and the way that the sitter faces.
  Vec3 position = Vec3::sZero();
  float yaw = 0;
  float reach = kUsualReach;
  bool is_placed = false;

  static Declaration<Seat> declare();
  void attach(const Owner& owner);
};

}  // namespace dw
