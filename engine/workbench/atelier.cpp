#include "workbench/atelier.h"

#include <utility>

namespace dw::workbench {
namespace {

/// Metres that the focus moves before a partial overlay follows it.
constexpr float kResketchDistance = 4;

}  // namespace

Workbench* Atelier::edit() {
  edited_ = true;
  return workbench_ ? &*workbench_ : nullptr;
}

std::optional<Fault> Atelier::show(std::string_view place_id) {
  std::expected<CompiledWorld, Fault> verdict = validator_.judge();
  std::optional<Fault> fault = verdict ? std::nullopt : std::optional(verdict.error());
  if (verdict) last_valid_ = *std::move(verdict);
  if (last_valid_) exhibit(*last_valid_, place_id);
  return fault;
}

void Atelier::exhibit(const CompiledWorld& world, std::string_view place_id) {
  const Content& content = *world.content;
  if (!content.find_place(place_id)) place_id = content.entry;

  std::shared_ptr<const Exhibit> exhibit = workbench_ ? workbench_->exhibit() : nullptr;
  if (!exhibit || exhibit->content().hash != content.hash || exhibit->place().id != place_id) {
    exhibit = std::make_shared<const Exhibit>(world, place_id);
    sketched_.reset();
  }
  if (!workbench_) workbench_.emplace(exhibit);
  edit()->show(std::move(exhibit));
}

Bytes Atelier::stage() { return workbench_ ? easel_.stage(workbench_->exhibit()) : Bytes(); }

bool Atelier::finish_staging(Generation generation, bool uploaded) {
  edited_ = true;
  return easel_.finish_staging(generation, uploaded);
}

Picture Atelier::take_picture(const Lens& lens, Overlays overlays, Space space, Millis now) {
  if (!workbench_) return {};
  const Exhibit& exhibit = *workbench_->exhibit();
  const Layout& layout = workbench_->layout();
  Picture picture{.markers = markers_shown(exhibit, layout, lens),
                  .pivot = workbench_->pivot(space),
                  .overlays = resketch(overlays, lens.focus)};
  if (std::exchange(edited_, false)) {
    picture.guides = sketch_guides(exhibit, layout, workbench_->selection());
    picture.silhouette = silhouette_of(exhibit, layout, layout.with_descendants(workbench_->selection()));
    picture.shifts = easel_.arrange(layout);
  }
  picture.frame = easel_.frame(lens, now);
  return picture;
}

std::optional<Sketch> Atelier::resketch(Overlays overlays, Vec3 focus) {
  const bool left_behind =
      sketched_ && sketched_->is_partial && (focus - sketched_->focus).Length() > kResketchDistance;
  if (sketched_ && sketched_->overlays == overlays && !left_behind) return std::nullopt;
  OverlaySketch sketch = sketch_overlays(*workbench_->exhibit(), overlays, focus);
  sketched_ = {overlays, focus, sketch.is_partial};
  return std::move(sketch.lines);
}

}  // namespace dw::workbench
