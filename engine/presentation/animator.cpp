#include "presentation/animator.h"

#include "presentation/pose.h"

namespace dw {
namespace {

/// A gait's weights move at a constant rate; this softens their start and their end.
float eased(float weight) { return weight * weight * (3 - 2 * weight); }

float looped(double seconds, float duration) {
  return duration > 0 ? static_cast<float>(seconds - duration * std::floor(seconds / duration)) : 0;
}

}  // namespace

Animator::Animator(const Rig& rig)
    : rig_(&rig), local_(rig.asset->model.nodes.size()), walk_(local_.size()), world_(local_.size()) {
  if (!rig.airborne_clip) return;
  const Model& model = rig.asset->model;
  airborne_.resize(local_.size());
  sample_clip(model, model.clips[*rig.airborne_clip], rig.airborne_time, airborne_);
}

std::span<const Mat44> Animator::pose(const Gait& gait, double idle_seconds, const Mat44& body) {
  const float airborne = airborne_.empty() ? 0 : gait.airborne;
  if (airborne < 1) sample_ground_pose(gait, idle_seconds);
  if (airborne > 0 && airborne < 1) blend_poses(local_, airborne_, eased(airborne));
  compose_hierarchy(rig_->asset->model, airborne < 1 ? local_ : airborne_, body * rig_->placement, world_);
  return world_;
}

void Animator::sample_ground_pose(const Gait& gait, double idle_seconds) {
  const Model& model = rig_->asset->model;
  const Clip& idle = model.clips[rig_->idle_clip];
  const Clip& walk = model.clips[rig_->walk_clip];
  if (gait.walk < 1) sample_clip(model, idle, looped(idle_seconds, idle.duration), local_);
  if (gait.walk > 0) sample_clip(model, walk, gait.phase * walk.duration, gait.walk < 1 ? walk_ : local_);
  if (gait.walk > 0 && gait.walk < 1) blend_poses(local_, walk_, eased(gait.walk));
}

}  // namespace dw
