#pragma once

#include "presentation/scene/drawing/object_drawer.h"

namespace dw {

/// In m/s. A slower traveler does not count as walking.
inline constexpr float kMinWalkingSpeed = 0.1F;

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
  FrameBuilder(const ScenePlan& plan, Generation generation);

  /// The Frame of frame.fbs, valid until the next call. `shown` must have followed `live`.
  ByteView build(const LivePlace& live, const ShownPlace& shown, const Shot& shot, std::span<const Burst> bursts,
                 Millis now);
  const Soundscape& soundscape() const { return sounds_; }

 private:
  struct Candidate {
    float distance_sq = 0;
    const ShownTraveler* traveler = nullptr;
  };

  /// Returns how many attachments it drew.
  uint32_t draw_crowd(const FrameContext& frame, const ShownTravelers& travelers, const LivePlace& live);
  /// These return whether the traveler was drawn. What it carries gives light either way.
  bool draw_traveler(const FrameContext& frame, const ShownTraveler& traveler, bool is_own);
  bool draw_rigged(const FrameContext& frame, const ShownTraveler& traveler, const Mat44& body, bool is_hidden);
  view::Census take_census(const ShownTravelers& travelers, uint32_t attachments) const;

  const ScenePlan* plan_;
  Generation generation_;
  std::optional<Animator> animator_;
  /// The top of a traveler, above the capsule's centre.
  float height_ = 0;
  DrawList list_;
  Nameplates nameplates_;
  Soundscape sounds_;
  ObjectDrawer objects_;
  std::vector<TerrainPatches> terrains_;
  std::vector<Mat44> palette_;
  std::vector<Candidate> candidates_;
};

}  // namespace dw
