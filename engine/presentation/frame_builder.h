#pragma once

#include "presentation/scene/drawing/object_drawer.h"
#include "presentation/scene/drawing/traveler_drawer.h"

namespace dw {

/// How one frame is taken.
struct Shot {
  CameraView camera;
  Detail detail;
  float height_pixels = 0;
  AnimationTime time;
  /// Null for a picture that stands by itself.
  LightFades* fades = nullptr;
};

/// Draws the frames of one scene. The plan must outlive it.
class FrameBuilder {
 public:
  FrameBuilder(const ScenePlan& plan, Generation generation, Animators& animators);

  /// The Frame of frame.fbs, valid until the next call. `shown` must have followed `live`.
  ByteView build(const LivePlace& live, ShownPlace& shown, const Shot& shot, std::span<const Burst> bursts, Millis now);
  const Soundscape& soundscape() const { return sounds_; }

 private:
  const ScenePlan* plan_;
  Generation generation_;
  DrawList list_;
  Nameplates nameplates_;
  Soundscape sounds_;
  ObjectDrawer objects_;
  TravelerDrawer travelers_;
  std::vector<TerrainPatches> terrains_;
};

}  // namespace dw
