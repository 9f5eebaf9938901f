#pragma once

#include <optional>
#include <span>
#include <vector>

#include "content/reading/document.h"
#include "editor/tools/placement.h"

namespace dw::editor {

/// Indices into a place's objects.
using Objects = std::vector<uint32_t>;

/// A place's objects as its document has them: in a tree, with their scales. Compiled content has neither. Indices are
/// those of the compiled place.
class Layout {
 public:
  /// Of the published text of a place or a prefab.
  explicit Layout(std::string_view text);

  uint32_t size() const { return static_cast<uint32_t>(nodes_.size()); }
  std::optional<uint32_t> find(std::string_view id) const;

  const Placement& placement(uint32_t object) const { return nodes_[object].placement; }
  std::optional<uint32_t> parent(uint32_t object) const { return nodes_[object].parent; }
  /// From the object's frame to the place's.
  const Mat44& frame(uint32_t object) const { return nodes_[object].frame; }
  Mat44 parent_frame(uint32_t object) const { return parent(object) ? frame(*parent(object)) : Mat44::sIdentity(); }

  /// Moves these objects, and with them their descendants.
  void place(std::span<const Placement> placements);

  /// These and their descendants.
  Objects with_descendants(std::span<const uint32_t> objects) const;
  /// Those that have no ancestor among the others, in the same order.
  Objects outermost(std::span<const uint32_t> objects) const;

 private:
  struct Node {
    Placement placement;
    std::optional<uint32_t> parent;
    Mat44 frame = Mat44::sIdentity();
  };

  void update_frames(std::span<const uint32_t> parents_first);
  std::vector<bool> mark_descendants(std::span<const uint32_t> objects) const;

  /// Sorted by id.
  std::vector<Node> nodes_;
  Objects parents_first_;
};

}  // namespace dw::editor
