#pragma once

#include <optional>
#include <span>
#include <vector>

#include <boost/unordered/unordered_node_map.hpp>

#include "content/content.h"
#include "editor/tools/placement.h"

namespace dw::editor {

/// Handles of a place's objects.
using Objects = std::vector<uint32_t>;

/// A place's objects as its document has them: in a tree, with their scales. Compiled content has neither. It reads a
/// cell only when that is asked about, and a copy costs only what has been moved.
class Layout {
 public:
  /// With the published text of that place or prefab.
  Layout(std::shared_ptr<const Place> place, std::string_view text);

  std::optional<uint32_t> find(std::string_view id) const { return source_->place->find_handle(id); }

  /// The handle here of an object of that layout.
  std::optional<uint32_t> find(const Layout& other, uint32_t object) const {
    return other.source_ == source_ ? object : find(other.placement(object).id);
  }

  const Placement& placement(uint32_t object) const { return node(object).placement; }
  std::optional<uint32_t> parent(uint32_t object) const { return node(object).parent; }
  /// From the object's frame to the place's.
  Mat44 frame(uint32_t object) const {
    const Node& own = node(object);
    return own.parent ? frame(*own.parent) * own.local : own.local;
  }
  Mat44 parent_frame(uint32_t object) const { return parent(object) ? frame(*parent(object)) : Mat44::sIdentity(); }

  /// Moves these objects, and with them their descendants.
  void place(std::span<const Placement> placements);
  /// Those that have been given to place(), in no order.
  Objects placed() const;
  bool has_placed() const { return !placed_.empty(); }

  /// These and their descendants, sorted.
  Objects with_descendants(std::span<const uint32_t> objects) const;
  /// Those that have no ancestor among the others, in the same order.
  Objects outermost(std::span<const uint32_t> objects) const;

 private:
  struct Node {
    Placement placement;
    std::optional<uint32_t> parent;
    Mat44 local = Mat44::sIdentity();
  };

  /// What copies share.
  struct Source {
    std::shared_ptr<const Place> place;
    std::vector<Node> own{};
    /// By the handle of their first object.
    boost::unordered_node_map<uint32_t, std::vector<Node>> cells{};

    std::vector<Node> read(std::string_view text) const;
  };

  const Node& node(uint32_t object) const;
  bool has_ancestor_among(uint32_t object, std::span<const uint32_t> sorted) const;

  std::shared_ptr<Source> source_;
  boost::unordered_node_map<uint32_t, Node> placed_;
};

}  // namespace dw::editor
