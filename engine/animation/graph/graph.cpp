#include "animation/graph/graph.h"

#include "animation/humanoid/shared_clips.h"
#include "core/check.h"

namespace dw {
namespace {

/// The target's own clip that stands for this one, if it is not to be retargeted.
const Clip* find_own(const ClipRef& clip, const Skeleton& target) {
  const std::vector<Clip>& own = target.model().clips;
  if (clip.source && clip.source->asset->key == target.asset->key) return &own[clip.index];
  if (target.humanoid && (!clip.source || clip.source->humanoid)) return nullptr;
  const std::optional<std::string> name =
      clip.source ? clip.source->model().clips[clip.index].name : std::string(shared_clips()[clip.index].name);
  const auto found = std::ranges::find(own, name, &Clip::name);
  return name && found != own.end() ? &*found : nullptr;
}

}  // namespace

ClipRef ClipRef::shared(std::string_view name) {
  const auto found = std::ranges::find(shared_clip_names(), name);
  DW_CHECK(found != shared_clip_names().end());
  return {nullptr, static_cast<uint32_t>(found - shared_clip_names().begin())};
}

float ClipRef::duration() const {
  return source ? source->model().clips[index].duration : shared_clips()[index].seconds;
}

bool ClipRef::fits(const Skeleton& target) const {
  return find_own(*this, target) || (target.humanoid && (!source || source->humanoid));
}

std::optional<Clip> ClipRef::fit_to(const Skeleton& target, float scale) const {
  if (const Clip* own = find_own(*this, target)) return *own;
  if (!fits(target)) return std::nullopt;
  return source ? retarget_clip(*source, source->model().clips[index], target)
                : shared_clips()[index].bake(target, scale);
}

std::optional<float> Character::only_stride() const {
  std::optional<float> stride;
  for (const GraphState& state : layers.front().states) {
    for (const BlendPoint& point : state.points) {
      if (point.speed == 0) continue;
      if (stride || !point.stride) return std::nullopt;
      stride = point.stride;
    }
  }
  return stride;
}

bool Character::heeds(Fact fact) const {
  return std::ranges::any_of(layers, [&](const Layer& layer) {
    return std::ranges::any_of(layer.transitions,
                               [&](const Transition& each) { return (each.when & facts(fact)) != 0; });
  });
}

}  // namespace dw
