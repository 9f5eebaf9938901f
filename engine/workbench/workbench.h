#pragma once

#include "workbench/exhibit.h"
#include "workbench/gesture.h"

namespace dw::workbench {

/// The place that a creator is editing: its latest valid form, what is selected in it, and the drag under way. It
/// never changes the draft, but says what the draft should become.
class Workbench {
 public:
  explicit Workbench(std::shared_ptr<const Exhibit> exhibit);

  /// The selection, and a drag under way, carry over.
  void show(std::shared_ptr<const Exhibit> exhibit);

  const std::shared_ptr<const Exhibit>& exhibit() const { return exhibit_; }
  /// The exhibit's layout, with what has been dragged since.
  const Layout& layout() const { return layout_; }

  /// Ids that the place lacks count once it has them.
  void select(std::vector<std::string> ids);
  std::span<const uint32_t> selection() const { return selection_; }
  /// Nothing when nothing is selected.
  std::optional<Pose> pivot(Space space) const;

  /// Each gesture replaces the last one of the same drag.
  void drag(const Gesture& gesture);
  /// Ends the drag. What it moved stays there until the next exhibit.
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

  std::shared_ptr<const Exhibit> exhibit_;
  Layout layout_;
  std::vector<std::string> selected_ids_;
  Objects selection_;
  std::optional<Drag> drag_;
};

}  // namespace dw::workbench
