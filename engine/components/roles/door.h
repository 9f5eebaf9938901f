#pragma once

#include "components/object.h"
#include "components/rules/conditions.h"

namespace dw {

struct Door {
  uint32_t object = 0;
  BodyKey key{};
  std::string name = "door";
  /// When fully open: radians about the object's Y through `hinge`, and then `slide`. All are in its own frame.
  float swing = JPH::DegreesToRadians(90);
  Vec3 hinge = Vec3::sZero();
  Vec3 slide = Vec3::sZero();
  /// To open fully. At least 1.
  uint32_t ticks = 36;
  bool starts_on = false;
  bool manual = true;
  float reach = kUsualReach;
  std::vector<Condition> conditions;
  Solid solid;
  /// If only this much of the object's model opens. The object's first piece is then that, and `frame` the rest.
  std::optional<LooseNode> node;
  std::optional<Piece> frame;

  static Declaration<Door> declare();
  void attach(const Owner& owner);
};

}  // namespace dw
