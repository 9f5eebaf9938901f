#pragma once

#include "components/roles/trigger.h"

namespace dw {

struct Destination {
  std::string place;
  /// Of the feet, and in radians. The spawn's, where absent.
  std::optional<Float3> position;
  std::optional<float> yaw;

  bool operator==(const Destination&) const = default;
};

struct Portal {
  uint32_t object = 0;
  Volume volume;
  std::vector<Condition> conditions;
  Destination destination;

  static Declaration<Portal> declare();
  void attach(const Owner& owner) { volume.fit(owner.frame); }
};

}  // namespace dw
