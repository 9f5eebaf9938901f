#include "workbench/easel.h"

#include "core/check.h"
#include "physics/motor.h"

namespace dw::workbench {

Bytes Easel::stage(const std::shared_ptr<const Exhibit>& exhibit) {
  if (is_staging_ || exhibit == offered_) return {};
  offered_ = exhibit;
  Result<Bytes> scene = presenter_.stage(++generation_, exhibit->still_life(), exhibit->place().id);
  // Holding everything still can take a few more batches than playing. The view then keeps the scene that it has.
  if (!scene) return {};
  is_staging_ = true;
  return *std::move(scene);
}

bool Easel::finish_staging(Generation generation, bool uploaded) {
  if (!is_staging_ || generation != generation_) return false;
  is_staging_ = false;
  if (!uploaded) {
    presenter_.discard_staged();
    return false;
  }
  DW_CHECK(presenter_.activate(generation));
  active_.emplace(generation, offered_, LivePlace(*offered_->still_life(), offered_->still_place()),
                  Shifter(*presenter_.active_plan()));
  return true;
}

std::vector<ShiftedBatch> Easel::arrange(const Layout& layout) {
  if (!active_) return {};
  const Layout& drawn = active_->exhibit->layout();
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
  return active_->shifter.shift(moves);
}

Result<> Easel::show_visitors(std::span<const Visitor> visitors, Millis now) {
  if (!active_) return {};
  const MotionStamp stamp{.stream = 1, .sequence = ++listings_, .time = now};
  Baseline everyone;
  for (const Visitor& visitor : visitors) {
    const ActorPose pose{.position = to_float3(Vec3(visitor.feet) + Vec3(0, kFeetOffset, 0)),
                         .yaw = normalize_angle(visitor.yaw)};
    everyone.actors.push_back({{visitor.id, stamp, pose}, {.name = visitor.name, .coat = visitor.coat}});
  }
  return presenter_.apply({.generation = active_->generation, .body = std::move(everyone)}, now);
}

ByteView Easel::frame(const Lens& lens, Millis now) {
  if (!active_) return {};
  const FreeView view{.position = lens.position, .focus = lens.focus, .aspect = lens.size.x / lens.size.y};
  return presenter_.frame(active_->at_rest, view, now);
}

}  // namespace dw::workbench
