#include "presentation/animator.h"

#include <algorithm>

#include "presentation/pose.h"

namespace dw {
namespace {

/// A gait's weights move at a constant rate; this softens their start and their end.
float eased(float weight) { return weight * weight * (3 - 2 * weight); }

float looped(double seconds, float duration) {
  return duration > 0 ? static_cast<float>(seconds - duration * std::floor(seconds / duration)) : 0;
}

}  // namespace

Animator::Animator(const ClipSet& clips)
    : clips_(clips), local_(clips.model->nodes.size()), walk_(clips.walk ? local_.size() : 0), world_(local_.size()) {}

Animator::Animator(const Rig& rig) : Animator(ClipSet{&rig.asset->model, rig.placement, rig.idle_clip, rig.walk_clip}) {
  if (!rig.airborne_clip) return;
  const Model& model = rig.asset->model;
  airborne_.resize(local_.size());
  sample_clip(model, model.clips[*rig.airborne_clip], rig.airborne_time, airborne_);
}

std::span<const Mat44> Animator::pose(const Gait& gait, double idle_seconds, const Mat44& owner) {
  const float airborne = airborne_.empty() ? 0 : gait.airborne;
  if (airborne < 1) sample_ground_pose(gait, idle_seconds);
  if (airborne > 0 && airborne < 1) blend_poses(local_, airborne_, eased(airborne));
  compose_hierarchy(*clips_.model, airborne < 1 ? local_ : airborne_, owner * clips_.placement, world_);
  return world_;
}

void Animator::sample_idle_pose(double seconds) {
  const Model& model = *clips_.model;
  if (clips_.idle) {
    const Clip& idle = model.clips[*clips_.idle];
    sample_clip(model, idle, looped(seconds, idle.duration), local_);
  } else {
    std::ranges::transform(model.nodes, local_.begin(), &ModelNode::rest);
  }
}

void Animator::sample_ground_pose(const Gait& gait, double idle_seconds) {
  const float weight = clips_.walk ? gait.walk : 0;
  if (weight < 1) sample_idle_pose(idle_seconds);
  if (weight == 0) return;
  const Clip& walk = clips_.model->clips[*clips_.walk];
  sample_clip(*clips_.model, walk, gait.phase * walk.duration, weight < 1 ? walk_ : local_);
  if (weight < 1) blend_poses(local_, walk_, eased(weight));
}

}  // namespace dw
