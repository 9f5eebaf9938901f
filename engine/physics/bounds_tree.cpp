#include "physics/bounds_tree.h"

#include <algorithm>
#include <tuple>

#include "core/check.h"

namespace dw::physics {
namespace {

struct Item {
  Float3 center;
  uint32_t index;
};

using Items = std::span<Item>;

/// Parts the items along their longest axis, after the first `count`. No two items compare equal, so every standard
/// library puts the same ones on each side.
std::pair<Items, Items> split(Items items, size_t count) {
  if (count >= items.size()) return {items, {}};
  AABox centers;
  for (const Item& item : items) centers.Encapsulate(Vec3(item.center));
  const int axis = centers.GetSize().GetHighestComponentIndex();
  std::ranges::nth_element(items, items.begin() + static_cast<ptrdiff_t>(count), {},
                           [axis](const Item& item) { return std::tuple(item.center[axis], item.index); });
  return {items.first(count), items.subspan(count)};
}

/// Near the median, but at a multiple of `unit`.
std::pair<Items, Items> halve(Items items, size_t unit) {
  const size_t units = (items.size() + unit - 1) / unit;
  return split(items, (units + 1) / 2 * unit);
}

std::array<Items, 4> quarter(Items items) {
  // Splitting at multiples of four keeps the lowest nodes full.
  const size_t unit = items.size() > 4 ? 4 : 1;
  const auto [low, high] = halve(items, unit);
  const auto [first, second] = halve(low, unit);
  const auto [third, fourth] = halve(high, unit);
  return {first, second, third, fourth};
}

}  // namespace

class BoundsTree::Builder {
 public:
  Builder(std::span<const AABox> boxes, std::vector<Node>& nodes) : boxes_(boxes), nodes_(nodes) {}

  /// Appends a node over the items, then its descendants, and returns their bounds.
  AABox add_node(Items items) {
    const size_t index = nodes_.size();
    nodes_.emplace_back();
    AABox all;
    const std::array<Items, 4> parts = quarter(items);
    for (uint32_t lane = 0; lane < 4; ++lane) {
      const auto [child, box] = add_child(parts[lane]);
      set_lane(nodes_[index], lane, child, box);
      all.Encapsulate(box);
    }
    return all;
  }

 private:
  std::pair<uint32_t, AABox> add_child(Items items) {
    if (items.empty()) return {0, AABox()};
    if (items.size() == 1) return {items[0].index | kItemBit, boxes_[items[0].index]};
    const auto node = static_cast<uint32_t>(nodes_.size());
    return {node, add_node(items)};
  }

  static void set_lane(Node& node, uint32_t lane, uint32_t child, const AABox& box) {
    node.children[lane] = child;
    node.min_x[lane] = box.mMin.GetX();
    node.min_y[lane] = box.mMin.GetY();
    node.min_z[lane] = box.mMin.GetZ();
    node.max_x[lane] = box.mMax.GetX();
    node.max_y[lane] = box.mMax.GetY();
    node.max_z[lane] = box.mMax.GetZ();
  }

  std::span<const AABox> boxes_;
  std::vector<Node>& nodes_;
};

BoundsTree::BoundsTree(std::span<const AABox> items) {
  DW_CHECK(items.size() < kItemBit);
  if (items.empty()) return;
  std::vector<Item> unsorted;
  unsorted.reserve(items.size());
  for (const AABox& box : items) {
    unsorted.push_back({.center = to_float3(box.GetCenter()), .index = static_cast<uint32_t>(unsorted.size())});
    DW_CHECK(is_finite(unsorted.back().center));
  }
  bounds_ = Builder(items, nodes_).add_node(unsorted);
  nodes_.shrink_to_fit();
}

}  // namespace dw::physics
