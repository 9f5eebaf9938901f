#include "editor/viewport.h"

#include <utility>

namespace dw::editor {
namespace {

/// Metres that the focus moves before a partial overlay follows it.
constexpr float kRedrawDistance = 4;

}  // namespace

EditSession* Viewport::edit() {
  edited_ = true;
  return session_ ? &*session_ : nullptr;
}

Sculptor& Viewport::sculpt() {
  has_sculpted_ = true;
  return sculptor_;
}

std::optional<Fault> Viewport::show(std::string_view place_id) {
  Result<CompiledWorld> verdict = validator_.judge(preview_.cell_plans());
  std::optional<Fault> fault;
  if (verdict) {
    last_valid_ = *std::move(verdict);
  } else {
    fault = verdict.error().fault ? *verdict.error().fault : Fault{.cause = verdict.error().message};
  }
  if (last_valid_) show_place(*last_valid_, place_id);
  return fault;
}

void Viewport::show_place(const CompiledWorld& world, std::string_view place_id) {
  const Content& content = *world.content;
  if (!has_place_or_prefab(world, place_id)) place_id = content.entry;

  std::shared_ptr<const DraftScene> scene = session_ ? session_->scene() : nullptr;
  if (!scene || scene->content().hash != content.hash || scene->id() != place_id) {
    scene = std::make_shared<const DraftScene>(world, place_id, cell_views_, validator_.cache());
    drawn_.reset();
  }
  sculptor_.show(*scene);
  if (!session_) session_.emplace(scene);
  edit()->show(std::move(scene));
}

Bytes Viewport::stage() { return session_ ? preview_.stage(session_->scene()) : Bytes(); }

bool Viewport::finish_staging(Generation generation, bool uploaded) {
  edited_ = true;
  return preview_.finish_staging(generation, uploaded);
}

Picture Viewport::take_picture(const ViewCamera& camera, Overlays overlays, Space space, Millis now) {
  if (!session_) return {};
  const DraftScene& scene = *session_->scene();
  const Layout& layout = session_->layout();
  Picture picture{.markers = markers_shown(scene, layout, camera),
                  .pivot = session_->pivot(space),
                  .overlays = resketch(overlays, camera.focus)};
  if (std::exchange(has_sculpted_, false) || edited_) {
    picture.guides = draw_guides(scene, layout, session_->selection());
    sculptor_.draw_rim(*picture.guides);
    picture.relief = sculptor_.take_relief();
  }
  if (std::exchange(edited_, false)) {
    picture.silhouette = silhouette_of(scene, layout, layout.with_descendants(session_->selection()));
    Objects moved = layout.placed();
    moved.append_range(session_->selection());
    preview_.arrange(layout, layout.with_descendants(moved));
  }
  picture.frame = preview_.frame(camera, now);
  return picture;
}

std::optional<LineList> Viewport::resketch(Overlays overlays, Vec3 focus) {
  const bool left_behind = drawn_ && drawn_->is_partial && (focus - drawn_->focus).Length() > kRedrawDistance;
  if (drawn_ && drawn_->overlays == overlays && !left_behind) return std::nullopt;
  OverlayLines lines = draw_overlays(*session_->scene(), overlays, focus);
  drawn_ = {overlays, focus, lines.is_partial};
  return std::move(lines.lines);
}

}  // namespace dw::editor
