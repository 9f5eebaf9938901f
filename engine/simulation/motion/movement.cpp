#include "simulation/motion/movement.h"

#include "core/limits.h"
#include "core/sorted.h"

namespace dw {

bool is_sound(const Placement& placement) {
  const Pose pose = placement.pose();
  return is_finite(placement.position) && pose.position.Abs().ReduceMax() <= kMaxActorCoordinate &&
         pose.rotation.IsNormalized(1e-3F);
}

bool is_sound(const PropState& state) {
  return is_sound(state.placement) && is_finite(state.velocity) && is_finite(state.spin);
}

void Movement::forget_despawned(const Story& story) {
  const auto is_gone = [&](const auto& entry) {
    return entry.id.contains('\t') && !find_sorted(story.spawned, entry.id);
  };
  std::erase_if(tracks, is_gone);
  std::erase_if(props, is_gone);
}

}  // namespace dw
