#pragma once

#include "editor/scene/draft_scene.h"
#include "editor/tools/gesture.h"

namespace dw::editor {

/// The place that a creator is editing: its latest valid form, what is selected in it, and the drag under way. It
/// never changes the draft, but says what the draft should become.
class EditSession {
 public:
  explicit EditSession(std::shared_ptr<const DraftScene> scene);

  /// The selection, and a drag under way, carry over.
  void show(std::shared_ptr<const DraftScene> scene);

  const std::shared_ptr<const DraftScene>& scene() const { return scene_; }
  /// The scene's layout, with what has been dragged since.
  const Layout& layout() const { return layout_; }

  /// Ids that the place lacks count once it has them.
  void select(std::vector<std::string> ids);
  std::span<const uint32_t> selection() const { return selection_; }
  /// Nothing when nothing is selected.
  std::optional<Pose> pivot(Space space) const;

  /// Each gesture replaces the last one of the same drag.
  void drag(const Gesture& gesture);
  /// Ends the drag. What it moved stays there until the next scene.
  std::vector<Placement> drop();
  void cancel_drag();

  /// The objects of these ids, and an error for one that is not in the place.
  Result<Objects> find(std::span<const std::string> ids) const;
  /// Around these objects and their descendants.
  AABox bounds_of(std::span<const uint32_t> objects) const;
  /// Under the middle of them, where a group's origin is of most use.
  Triple base_of(std::span<const uint32_t> objects) const;

 private:
  struct Drag {
    Layout before;
    Gesture gesture;
    std::vector<Placement> placements;
  };

  void find_selection();

  std::shared_ptr<const DraftScene> scene_;
  Layout layout_;
  std::vector<std::string> selected_ids_;
  Objects selection_;
  std::optional<Drag> drag_;
};

}  // namespace dw::editor
