#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "animation/clips/clip_sampler.h"
#include "animation/clips/root_motion.h"
#include "animation/graph/playback.h"

namespace dw {

/// Poses one character, for one owner after another. A clip is fitted to it when it is first played, and after that
/// nothing is allocated.
class Animator {
 public:
  /// The cues must outlive it. `scale` is from the model's units to metres.
  Animator(std::shared_ptr<const Character> character, std::span<const Cue> cues, float scale);

  const Character& character() const { return character_; }
  const std::shared_ptr<const Character>& shared_character() const { return held_; }
  std::span<const Cue> cues() const { return cues_; }
  float scale() const { return scale_; }

  /// Each node's transform under `root`, valid until the next call. The playback must have been advanced.
  std::span<Mat44> pose(const Playback& playback, const Signals& signals, const Mat44& root);
  /// A mesh's morph weights in that pose.
  void morph(uint32_t mesh, std::span<float> weights) const;
  /// Metres covered by one loop of its walk. Nothing while it has none.
  std::optional<float> stride(const Playback& playback);

 private:
  using LocalPose = std::span<const TransformLanes>;

  struct Fitted {
    Fitted(const Model& model, Clip made) : clip(std::move(made)), sampler(model, clip) {}

    Clip clip;
    ClipSampler sampler;
    /// Only if it is added to others: its first frame.
    std::vector<TransformLanes> reference;
    float stride = 0;
  };

  /// A clip's part in the last pose.
  struct Sample {
    Fitted* fitted = nullptr;
    float seconds = 0;
    float weight = 0;
  };

  struct Weighted {
    uint32_t point = 0;
    float weight = 0;
  };
  /// Two directions, with two speeds of each.
  using Gaits = JPH::StaticArray<Weighted, 4>;

  struct FittedLayer {
    /// By state and point. Null until it is played.
    std::vector<std::vector<std::unique_ptr<Fitted>>> clips;
    std::vector<Vec4> mask;
  };

  struct FittedCue {
    bool is_known = false;
    /// Null if it does not fit.
    std::unique_ptr<Fitted> clip;
    std::vector<Vec4> mask;
  };

  static Gaits weigh_gaits(const GraphState& state, const Playback& playback);
  std::vector<Vec4> mask_of(std::span<const std::string> names) const;
  Fitted& fit(size_t layer, uint32_t state, uint32_t point);
  void gather(size_t layer, const Playback::Playing& playing, const Playback& playback, const Signals& signals);
  void gather(const Playback::InCue& playing, bool is_sitting);
  /// Puts the samples from `first` on over the pose.
  void apply(size_t first, const Overlay& overlay, std::span<const Vec4> mask);

  std::shared_ptr<const Character> held_;
  const Character& character_;
  const Model& model_;
  std::span<const Cue> cues_;
  float scale_;
  std::vector<FittedLayer> layers_;
  std::vector<FittedCue> fitted_cues_;
  std::vector<Vec4> upper_body_;

  std::vector<Sample> samples_;
  /// The pose so far: a sampler's own, or one of the three below.
  LocalPose local_;
  std::vector<TransformLanes> rest_;
  std::vector<TransformLanes> blended_;
  std::vector<TransformLanes> mixed_;
  std::vector<Mat44> world_;
};

/// Where in a loop of that length a steadily running time falls.
float looped(double seconds, float duration);

}  // namespace dw
