#pragma once

#include "animation/graph/animator.h"
#include "animation/procedural/feet.h"
#include "animation/procedural/gaze.h"
#include "animation/procedural/springs.h"
#include "presentation/animation/gait.h"
#include "presentation/animation/palette.h"

namespace dw {

/// What one character is to do in a frame.
struct Direction {
  /// From model space to the place.
  Mat44 root = Mat44::sIdentity();
  /// Of a frame that faces -Z.
  Quat facing = Quat::sIdentity();
  Locomotion locomotion;
  Gait gait;
  /// Seconds, for its idling.
  double clock = 0;
  /// Those that do not follow from the rest.
  Facts facts = 0;
  std::string_view stance{};
  CueTime cue{};
  /// As Signals'.
  bool is_present = false;
  /// It walks on the spot, or hovers.
  bool is_afloat = false;
  /// How wide open, from 0 to 1.
  float mouth = 0;
};

/// What is added for a character that is near enough for it to show.
struct Finesse {
  CollisionScene ground;
  std::optional<Vec3> sight;
  /// Springs depend on all that went before, so they rest in a picture of a fixed time.
  bool swings = true;
};

/// One character, from frame to frame: its graph and its cue, and then its feet, its head, its springs and its face.
class Performance {
 public:
  /// For each frame, whether or not it is seen.
  void advance(Animator& animator, const Direction& direction, float elapsed);
  /// Each node's transform in the place, until the animator is next used. `finesse` may be null.
  std::span<const Mat44> pose(Animator& animator, const Direction& direction, const Finesse* finesse);
  /// Writes the morph weights of that pose.
  void morph(const Animator& animator, const PaletteLayout& layout, std::span<Mat44> palette) const;

  const Playback& playback() const { return playback_; }
  /// Metres covered by one loop of its walk, as it last walked.
  std::optional<float> stride() const { return stride_; }

 private:
  void settle_on_seat(const Animator& animator, Vec3 base, std::span<Mat44> world) const;

  /// Whose graph the playback is of.
  std::shared_ptr<const Character> character_;
  Playback playback_;
  Signals signals_;
  float elapsed_ = 0;
  std::optional<float> height_;
  std::optional<float> stride_;
  /// From 0 to 1.
  float seated_ = 0;
  float blink_ = 0;
  float mouth_ = 0;

  /// Whether these were used in this frame, and in the one before.
  bool is_fine_ = false;
  bool was_fine_ = false;
  Feet feet_;
  Gaze gaze_;
  Springs springs_;
};

}  // namespace dw
