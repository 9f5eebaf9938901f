#pragma once

#include "presentation/animator.h"
#include "presentation/culling.h"
#include "presentation/draw_list.h"
#include "presentation/troupe.h"

namespace dw {

/// Metres from the camera.
inline constexpr float kNameplateRange = 30;
/// Each costs a cast, which bounds the work for a crowd behind a wall.
inline constexpr size_t kMaxNameplateSightChecks = 64;
/// In m/s. A slower traveler does not count as walking.
inline constexpr float kMinWalkingSpeed = 0.1F;

/// Draws the frames of one scene. The plan must outlive it.
class FrameBuilder {
 public:
  explicit FrameBuilder(const ScenePlan& plan);

  /// The Frame of frame.fbs, valid until the next call.
  ByteView build(Generation generation, const Troupe& troupe, const DrawnPlatforms& platforms, const CameraView& camera,
                 Millis now);

 private:
  /// What holds for one frame.
  struct Shot {
    const CameraView& camera;
    Culler culler;
    CollisionScene walls;
    Millis now = 0;
    size_t sight_checks = 0;
    /// Of other travelers.
    uint32_t drawn = 0;
    uint32_t attachments = 0;
  };

  struct Candidate {
    float distance_sq = 0;
    const ShownTraveler* traveler = nullptr;
  };

  void draw_objects(const Shot& shot, const DrawnPlatforms& platforms, std::span<const std::string> hidden);
  void draw_crowd(Shot& shot, const Troupe& troupe);
  /// These return whether the traveler was drawn. What it carries gives light either way.
  bool draw_traveler(const Shot& shot, const ShownTraveler& traveler, bool is_hidden);
  bool draw_rigged(const Shot& shot, const ShownTraveler& traveler, const Mat44& body, bool is_hidden);
  void shine(const Shot& shot, const std::optional<PointLight>& light, const Mat44& owner);
  void label(Shot& shot, const ShownTraveler& traveler);
  view::Census take_census(const Shot& shot, const Troupe& troupe) const;

  const ScenePlan* plan_;
  std::optional<Animator> animator_;
  /// Above the capsule's centre.
  float nameplate_height_ = 0;
  DrawList list_;
  std::vector<Mat44> palette_;
  std::vector<Candidate> candidates_;
};

}  // namespace dw
