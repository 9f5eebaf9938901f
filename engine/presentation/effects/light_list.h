#pragma once

#include "components/looks/light.h"
#include "presentation/effects/light_fades.h"
#include "presentation/frame_generated.h"
#include "presentation/scene/drawing/culling.h"

namespace dw {

/// Chooses the lights of one frame, and sorts them into the clusters of its view.
class LightList {
 public:
  /// As frame.fbs has them.
  static constexpr uint32_t kColumns = 32;
  static constexpr uint32_t kRows = 16;
  static constexpr uint32_t kSlices = 64;
  static constexpr float kSlicesPerOctave = 6;
  static constexpr uint32_t kMaskWords = kMaxFrameLights / 32;

  /// Starts a frame. The culler must last until it is finished.
  void clear(const CameraView& camera, const Culler& culler, uint32_t limit);
  /// In the place's frame.
  void add(const Light& light, float strength = 1);
  /// Without `fades`, each is at once as it would come to be.
  void finish(LightFades* fades);

  std::span<const view::Light> lights() const { return lights_; }
  std::span<const uint32_t> masks() const { return masks_; }
  Mat44 grid() const;

 private:
  struct Candidate {
    Light light;
    /// The lower, the more it tells.
    float rank = 0;
    /// From 0 to 1.
    float level = 0;
    bool was_lit = false;
  };

  void mark_clusters(uint32_t index, const Light& light);

  CameraView camera_;
  const Culler* culler_ = nullptr;
  uint32_t limit_ = 0;
  std::vector<Candidate> candidates_;
  std::vector<view::Light> lights_;
  std::vector<uint32_t> masks_;
};

}  // namespace dw
