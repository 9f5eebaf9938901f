#include "editor/edit_session.h"

#include <utility>

namespace dw::editor {

EditSession::EditSession(std::shared_ptr<const DraftScene> scene)
    : scene_(std::move(scene)), layout_(scene_->layout()) {}

void EditSession::show(std::shared_ptr<const DraftScene> scene) {
  scene_ = std::move(scene);
  layout_ = scene_->layout();
  find_selection();
  if (const std::optional<Drag> begun = std::exchange(drag_, std::nullopt)) drag(begun->gesture);
}

void EditSession::select(std::vector<std::string> ids) {
  if (ids == selected_ids_) return;
  cancel_drag();
  selected_ids_ = std::move(ids);
  find_selection();
}

void EditSession::find_selection() {
  selection_.clear();
  for (const std::string& id : selected_ids_) {
    if (const std::optional object = layout_.find(id)) selection_.push_back(*object);
  }
}

std::optional<Pose> EditSession::pivot(Space space) const {
  if (selection_.empty()) return std::nullopt;
  if (!drag_ || drag_->gesture.kind == Gesture::Kind::Move) return pivot_of(layout_, selection_, space);
  // The middle of several objects wanders as they turn, but what they turn about does not.
  return Pose{pivot_of(drag_->before, selection_, space).position, pivot_of(layout_, selection_, space).rotation};
}

void EditSession::drag(const Gesture& gesture) {
  if (!drag_) drag_.emplace(layout_);
  layout_ = drag_->before;
  drag_->gesture = gesture;
  drag_->placements = apply_gesture(drag_->before, selection_, gesture);
  layout_.place(drag_->placements);
}

std::vector<Placement> EditSession::drop() {
  std::optional<Drag> ended = std::exchange(drag_, std::nullopt);
  return ended ? std::move(ended->placements) : std::vector<Placement>();
}

void EditSession::cancel_drag() {
  if (drag_) layout_ = std::move(drag_->before);
  drag_.reset();
}

Result<Objects> EditSession::find(std::span<const std::string> ids) const {
  Objects objects;
  for (const std::string& id : ids) {
    const std::optional object = layout_.find(id);
    if (!object) return fail(ErrorCode::NotFound, quote(id), " is not in view; mend the world's fault first");
    objects.push_back(*object);
  }
  return objects;
}

AABox EditSession::bounds_of(std::span<const uint32_t> objects) const {
  return scene_->bounds_in(layout_, layout_.with_descendants(objects));
}

Triple EditSession::base_of(std::span<const uint32_t> objects) const {
  const AABox bounds = bounds_of(objects);
  return bounds.IsValid() ? tidy_point(horizontal(bounds.GetCenter()) + Vec3(0, bounds.mMin.GetY(), 0)) : Triple{};
}

}  // namespace dw::editor
