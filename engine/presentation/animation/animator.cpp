#include "presentation/animation/animator.h"

#include "core/profile.h"
#include "presentation/animation/morphs.h"

namespace dw {
namespace {

float looped(double seconds, float duration) {
  return duration > 0 ? static_cast<float>(seconds - duration * std::floor(seconds / duration)) : 0;
}

/// Without a clip, one that animates nothing.
const Clip& clip_or_rest(const Model& model, std::optional<uint32_t> clip) {
  static const Clip kRest;
  return clip ? model.clips[*clip] : kRest;
}

}  // namespace

Animator::Animator(const ClipSet& clips)
    : clips_(clips),
      idle_(*clips.model, clip_or_rest(*clips.model, clips.idle)),
      walk_(*clips.model, clip_or_rest(*clips.model, clips.walk)),
      blended_(rest_lanes(*clips.model)),
      world_(clips.model->nodes.size()) {}

Animator::Animator(const Rig& rig) : Animator(ClipSet{&rig.asset->model, rig.placement, rig.idle_clip, rig.walk_clip}) {
  if (!rig.airborne_clip) return;
  airborne_clip_ = &clips_.model->clips[*rig.airborne_clip];
  airborne_time_ = rig.airborne_time;
  ClipSampler sampler(*clips_.model, *airborne_clip_);
  const LocalPose held = sampler.sample(rig.airborne_time);
  airborne_.assign(held.begin(), held.end());
}

std::span<const Mat44> Animator::pose(const Gait& gait, double idle_seconds, const Mat44& owner) {
  DW_ZONE();
  const float airborne = airborne_.empty() ? 0 : gait.airborne;
  LocalPose local = airborne < 1 ? sample_ground_pose(gait, idle_seconds) : airborne_;
  if (airborne > 0 && airborne < 1) local = blend(local, airborne_, airborne);
  compose_hierarchy(*clips_.model, local, owner * clips_.placement, world_);
  return world_;
}

void Animator::morph(const Gait& gait, double idle_seconds, const PaletteLayout& layout,
                     std::span<Mat44> palette) const {
  const Model& model = *clips_.model;
  for (const PaletteLayout::Part& part : layout.parts()) {
    if (part.weights == kNone) continue;
    const std::span<float> weights = PaletteLayout::weights_of(part, model.meshes[part.mesh].weights.size(), palette);
    std::ranges::fill(weights, 0.0F);
    const Clip& idle = clip_or_rest(model, clips_.idle);
    blend_morph_weights(model, idle, part.mesh, looped(idle_seconds, idle.duration), 1, weights);
    if (const Clip& walk = clip_or_rest(model, clips_.walk); clips_.walk)
      blend_morph_weights(model, walk, part.mesh, gait.phase * walk.duration, smoothstep(gait.walk), weights);
    if (airborne_clip_)
      blend_morph_weights(model, *airborne_clip_, part.mesh, airborne_time_, smoothstep(gait.airborne), weights);
    std::ranges::transform(weights, model.meshes[part.mesh].weights, weights.begin(), std::minus());
  }
}

Animator::LocalPose Animator::sample_ground_pose(const Gait& gait, double idle_seconds) {
  const auto idle = [&] {
    return idle_.sample(looped(idle_seconds, clip_or_rest(*clips_.model, clips_.idle).duration));
  };
  if (!clips_.walk || gait.walk == 0) return idle();
  const LocalPose walk = walk_.sample(gait.phase * clips_.model->clips[*clips_.walk].duration);
  return gait.walk < 1 ? blend(idle(), walk, gait.walk) : walk;
}

Animator::LocalPose Animator::blend(LocalPose from, LocalPose to, float weight) {
  blend_poses(from, to, smoothstep(weight), blended_);
  return blended_;
}

}  // namespace dw
