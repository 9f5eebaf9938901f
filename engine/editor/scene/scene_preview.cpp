#include "editor/scene/scene_preview.h"

#include "core/check.h"
#include "physics/motor.h"

namespace dw::editor {

InstanceMover::InstanceMover(ScenePlan& plan)
    : plan_(&plan), fixed_(plan.fixed), lights_(plan.fixed_lights), terrains_(plan.terrains) {}

std::vector<ShiftedBatch> InstanceMover::shift(std::span<const Mat44> moves) {
  for (uint32_t batch = 0; batch < fixed_.size(); ++batch) shift_batch(batch, moves);
  for (FrameObject& object : plan_->objects) object.dragged = moves[object.index];
  for (size_t index = 0; index < lights_.size(); ++index)
    static_cast<Light&>(plan_->fixed_lights[index]) = lights_[index].placed(moves[lights_[index].object]);
  for (size_t index = 0; index < terrains_.size(); ++index)
    plan_->terrains[index] = moves[plan_->place->all<Terrain>()[index].object] * terrains_[index];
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

Bytes ScenePreview::stage(const std::shared_ptr<const DraftScene>& scene) {
  if (is_staging_ || scene == offered_) return {};
  offered_ = scene;
  Result<Bytes> staged = presenter_.stage(++generation_, scene->still_life(), scene->place().id);
  // Holding everything still can take a few more batches than playing. The view then keeps the scene that it has.
  if (!staged) return {};
  is_staging_ = true;
  return *std::move(staged);
}

bool ScenePreview::finish_staging(Generation generation, bool uploaded) {
  if (!is_staging_ || generation != generation_) return false;
  is_staging_ = false;
  if (!uploaded) {
    presenter_.discard_staged();
    return false;
  }
  DW_CHECK(presenter_.activate(generation));
  active_.emplace(generation, offered_, LivePlace(*offered_->still_life(), offered_->still_place()),
                  InstanceMover(*presenter_.active_plan()));
  return true;
}

std::vector<ShiftedBatch> ScenePreview::arrange(const Layout& layout) {
  if (!active_) return {};
  const Layout& drawn = active_->scene->layout();
  std::vector<Mat44> moves(drawn.size(), Mat44::sIdentity());
  for (uint32_t object = 0; object < drawn.size(); ++object) {
    const std::string& id = drawn.placement(object).id;
    const bool kept_index = object < layout.size() && layout.placement(object).id == id;
    const std::optional now = kept_index ? object : layout.find(id);
    if (!now || layout.frame(*now) == drawn.frame(object)) continue;
    // A batch is all mirrored or not at all, so a new mirror waits for the next scene.
    const Mat44 move = layout.frame(*now) * inverse_frame(drawn.frame(object));
    if (move.GetDeterminant3x3() > 0) moves[object] = move;
  }
  return active_->mover.shift(moves);
}

Result<> ScenePreview::show_travelers(std::span<const ListedTraveler> travelers, Millis now) {
  if (!active_) return {};
  const MotionStamp stamp{.stream = 1, .sequence = ++listings_, .time = now};
  Baseline everyone;
  for (const ListedTraveler& traveler : travelers) {
    const ActorPose pose{.position = to_float3(Vec3(traveler.feet) + Vec3(0, kFeetOffset, 0)),
                         .yaw = normalize_angle(traveler.yaw)};
    everyone.actors.push_back({{traveler.id, stamp, pose}, {.name = traveler.name, .coat = traveler.coat}});
  }
  return presenter_.apply({.generation = active_->generation, .body = std::move(everyone)}, now);
}

ByteView ScenePreview::frame(const ViewCamera& camera, Millis now) {
  if (!active_) return {};
  const FreeView view{.position = camera.position, .focus = camera.focus, .aspect = camera.size.x / camera.size.y};
  return presenter_.frame(active_->at_rest, view, now);
}

}  // namespace dw::editor
