#pragma once

#include "components/roles/trigger.h"
#include "components/sounds/sound.h"

namespace dw {

/// Of those that a traveler is in, the smallest counts.
struct MusicZone {
  uint32_t object = 0;
  Music music;
  Volume volume;

  static Declaration<MusicZone> declare();
  void attach(const Owner& owner) { volume.fit(owner.frame); }
};

}  // namespace dw
