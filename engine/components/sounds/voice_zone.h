#pragma once

#include "components/roles/trigger.h"

namespace dw {

/// Of those that a traveler is in, the smallest counts.
struct VoiceZone {
  enum class Kind : uint8_t { Private, Stage, Silent };

  uint32_t object = 0;
  Kind kind = Kind::Private;
  Volume volume;

  static Declaration<VoiceZone> declare();
  void attach(const Owner& owner) { volume.fit(owner.frame); }
};

}  // namespace dw
