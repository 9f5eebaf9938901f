#include "editor/scene/instance_mover.h"

namespace dw::editor {

InstanceMover::InstanceMover(ScenePlan& plan)
    : plan_(&plan), fixed_(plan.fixed), lights_(plan.fixed_lights), objects_(plan.objects) {}

std::vector<ShiftedBatch> InstanceMover::shift(std::span<const Mat44> moves) {
  for (uint32_t batch = 0; batch < fixed_.size(); ++batch) shift_batch(batch, moves);
  for (size_t slot = 0; slot < objects_.size(); ++slot) shift_skins(slot, moves[objects_[slot].index]);
  for (size_t index = 0; index < lights_.size(); ++index) {
    plan_->fixed_lights[index].offset = moves[lights_[index].object] * lights_[index].offset;
  }
  std::vector<ShiftedBatch> shifted;
  shifted.reserve(changed_.size());
  for (const uint32_t batch : changed_) shifted.push_back({batch, plan_->fixed[batch].matrices});
  return shifted;
}

void InstanceMover::shift_batch(uint32_t batch, std::span<const Mat44> moves) {
  const FixedBatch& planned = fixed_[batch];
  for (size_t instance = 0; instance < planned.matrices.size(); ++instance) {
    const Mat44 matrix = moves[planned.objects[instance]] * planned.matrices[instance];
    if (std::exchange(plan_->fixed[batch].matrices[instance], matrix) != matrix) changed_.insert(batch);
  }
}

void InstanceMover::shift_skins(size_t slot, const Mat44& move) {
  const Looks& planned = objects_[slot].looks;
  const Pose& pose = planned.object->pose;
  const Mat44 local_move = pose.inverse().matrix() * move * pose.matrix();
  Drawable& drawable = plan_->objects[slot].looks.drawable = planned.drawable;
  for (Drawable::Instance& instance : drawable.skinned) instance.transform = local_move * instance.transform;
  if (drawable.bounds.IsValid()) drawable.bounds = drawable.bounds.Transformed(local_move);
}

}  // namespace dw::editor
