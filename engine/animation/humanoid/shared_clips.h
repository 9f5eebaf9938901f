#pragma once

#include <span>
#include <string_view>

#include "animation/humanoid/gaits.h"

// The clips that every humanoid has.

namespace dw {

/// Metres from the soles of someone who stands to the seat that they sit on.
inline constexpr float kSeatHeight = 0.45F;
/// In legs: from the seat to the hip joints.
inline constexpr float kSeatToHip = 0.1F;

struct SharedClip {
  struct Key {
    /// From 0 to 1.
    float at = 0;
    Posture posture{};
    /// Metres that it has gone ahead, as root motion.
    float travel = 0;
  };

  std::string_view name;
  float seconds = 1;
  /// It has one of these three. `leg` is in metres.
  std::span<const Key> keys{};
  std::optional<GaitCycle> gait{};
  Posture (*posture)(float phase, const Humanoid& body, float leg) = nullptr;

  /// For a humanoid that is drawn at `scale`.
  Clip bake(const Skeleton& target, float scale) const;
};

std::span<const SharedClip> shared_clips();
std::span<const std::string_view> shared_clip_names();

}  // namespace dw
