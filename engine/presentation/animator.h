#pragma once

#include "content/content.h"
#include "presentation/gait.h"

namespace dw {

/// Poses a rig, one traveler after another, without allocating. The rig must outlive it.
class Animator {
 public:
  explicit Animator(const Rig& rig);

  /// Each node's transform in the world, valid until the next call. `body` places the motor's frame, and
  /// `idle_seconds` is any steadily running time.
  std::span<const Mat44> pose(const Gait& gait, double idle_seconds, const Mat44& body);

 private:
  void sample_ground_pose(const Gait& gait, double idle_seconds);

  const Rig* rig_;
  /// Empty without an airborne clip.
  std::vector<Transform> airborne_;
  std::vector<Transform> local_;
  std::vector<Transform> walk_;
  std::vector<Mat44> world_;
};

}  // namespace dw
