#include "editor/scene/layout.h"

#include <algorithm>
#include <numeric>

#include "core/check.h"
#include "reflect/json.h"

namespace dw::editor {
namespace {

std::string_view id_of(const json::value& owner) { return owner.at("id").get_string(); }

void read_triple(const json::value& object, std::string_view key, Triple& triple) {
  const json::value* value = object.get_object().if_contains(key);
  for (size_t axis = 0; value && axis < 3; ++axis) {
    triple[axis] = (value->is_array() ? value->at(axis) : *value).to_number<double>();
  }
}

Placement read_placement(const json::value& object) {
  Placement placement{.id = std::string(id_of(object))};
  read_triple(object, "position", placement.position);
  read_triple(object, "rotation", placement.rotation);
  read_triple(object, "scale", placement.scale);
  return placement;
}

std::vector<const json::value*> objects_by_id(const json::value& place) {
  std::vector<std::pair<std::string_view, const json::value*>> named;
  for (const json::value& object : place.at("objects").get_array()) named.emplace_back(id_of(object), &object);
  std::ranges::sort(named);
  std::vector<const json::value*> objects;
  objects.reserve(named.size());
  for (const auto& [id, object] : named) objects.push_back(object);
  return objects;
}

}  // namespace

Layout::Layout(std::string_view text) {
  json::monotonic_resource arena;
  const Result<json::value> place = parse_json(text, &arena);
  DW_CHECK(place);
  const std::vector<const json::value*> objects = objects_by_id(*place);
  nodes_.reserve(objects.size());
  for (const json::value* object : objects) nodes_.push_back({.placement = read_placement(*object)});
  for (uint32_t object = 0; object < size(); ++object) {
    const json::value* parent_id = objects[object]->get_object().if_contains("parent");
    if (parent_id) nodes_[object].parent = find(parent_id->get_string());
  }

  std::vector<uint32_t> depths(size());
  for (uint32_t object = 0; object < size(); ++object) {
    for (auto above = parent(object); above; above = parent(*above)) ++depths[object];
  }
  parents_first_.resize(size());
  std::iota(parents_first_.begin(), parents_first_.end(), 0U);
  std::ranges::stable_sort(parents_first_, {}, [&](uint32_t object) { return depths[object]; });
  update_frames(parents_first_);
}

std::optional<uint32_t> Layout::find(std::string_view id) const {
  const auto found = std::ranges::partition_point(nodes_, [&](const Node& node) { return node.placement.id < id; });
  if (found == nodes_.end() || found->placement.id != id) return std::nullopt;
  return static_cast<uint32_t>(found - nodes_.begin());
}

void Layout::place(std::span<const Placement> placements) {
  Objects moved;
  for (const Placement& placement : placements) {
    const std::optional object = find(placement.id);
    DW_CHECK(object);
    nodes_[moved.emplace_back(*object)].placement = placement;
  }
  update_frames(with_descendants(moved));
}

void Layout::update_frames(std::span<const uint32_t> parents_first) {
  for (const uint32_t object : parents_first) nodes_[object].frame = parent_frame(object) * placement(object).matrix();
}

std::vector<bool> Layout::mark_descendants(std::span<const uint32_t> objects) const {
  std::vector<bool> marked(size());
  for (const uint32_t object : objects) marked[object] = true;
  for (const uint32_t object : parents_first_) {
    if (parent(object) && marked[*parent(object)]) marked[object] = true;
  }
  return marked;
}

Objects Layout::with_descendants(std::span<const uint32_t> objects) const {
  const std::vector<bool> marked = mark_descendants(objects);
  Objects all = parents_first_;
  std::erase_if(all, [&](uint32_t object) { return !marked[object]; });
  return all;
}

Objects Layout::outermost(std::span<const uint32_t> objects) const {
  const std::vector<bool> marked = mark_descendants(objects);
  Objects outer(objects.begin(), objects.end());
  std::erase_if(outer, [&](uint32_t object) { return parent(object) && marked[*parent(object)]; });
  return outer;
}

}  // namespace dw::editor
