#pragma once

#include "content/content.h"
#include "presentation/animation/clip_sampler.h"
#include "presentation/animation/gait.h"
#include "presentation/animation/palette.h"

namespace dw {

/// A model and the clips that move it.
struct ClipSet {
  const Model* model = nullptr;
  /// From model space to its owner's frame.
  Mat44 placement = Mat44::sIdentity();
  /// Without the one it stands at rest, and without the other it idles as it goes.
  std::optional<uint32_t> idle;
  std::optional<uint32_t> walk;

  bool operator==(const ClipSet&) const = default;
};

/// Each character idles this much later than the one before, so that a crowd does not breathe in step.
inline double idle_stagger_seconds(uint32_t id) { return 0.618 * id; }

/// Poses a model, one owner after another, without allocating. The model must outlive it.
class Animator {
 public:
  explicit Animator(const ClipSet& clips);
  explicit Animator(const Rig& rig);

  const ClipSet& clips() const { return clips_; }
  /// Each node's transform in the world, valid until the next call. `idle_seconds` is any steadily running time.
  std::span<const Mat44> pose(const Gait& gait, double idle_seconds, const Mat44& owner);
  /// Writes the morph weights of the same pose into a palette.
  void morph(const Gait& gait, double idle_seconds, const PaletteLayout& layout, std::span<Mat44> palette) const;

 private:
  using LocalPose = std::span<const TransformLanes>;

  LocalPose sample_ground_pose(const Gait& gait, double idle_seconds);
  LocalPose blend(LocalPose from, LocalPose to, float weight);

  ClipSet clips_;
  ClipSampler idle_;
  ClipSampler walk_;
  /// Empty without an airborne clip.
  std::vector<TransformLanes> airborne_;
  const Clip* airborne_clip_ = nullptr;
  float airborne_time_ = 0;
  std::vector<TransformLanes> blended_;
  std::vector<Mat44> world_;
};

}  // namespace dw
