#include "editor/scene/layout.h"

#include <algorithm>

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

std::vector<Layout::Node> Layout::Source::read(std::string_view text) const {
  json::monotonic_resource arena;
  const Result<json::value> parsed = parse_json(text, &arena);
  DW_CHECK(parsed);
  std::vector<Node> nodes;
  for (const json::value* object : objects_by_id(*parsed)) {
    Node& node = nodes.emplace_back(read_placement(*object));
    node.local = node.placement.matrix();
    if (const json::value* parent = object->get_object().if_contains("parent"))
      node.parent = place->find_handle(parent->get_string());
  }
  return nodes;
}

Layout::Layout(std::shared_ptr<const Place> place, std::string_view text)
    : source_(std::make_shared<Source>(std::move(place))) {
  source_->own = source_->read(text);
}

const Layout::Node& Layout::node(uint32_t object) const {
  if (const auto moved = placed_.find(object); moved != placed_.end()) return moved->second;
  if (object < source_->own.size()) return source_->own[object];
  const auto& [cell, first_object] = source_->place->cells.entry_of(object);
  const auto [nodes, is_new] = source_->cells.try_emplace(first_object);
  if (is_new) nodes->second = source_->read(as_text(*cell->text));
  return nodes->second[object - first_object];
}

void Layout::place(std::span<const Placement> placements) {
  for (const Placement& placement : placements) {
    const std::optional object = find(placement.id);
    DW_CHECK(object);
    placed_.insert_or_assign(*object, Node{placement, parent(*object), placement.matrix()});
  }
}

Objects Layout::placed() const { return {std::from_range, placed_ | std::views::keys}; }

bool Layout::has_ancestor_among(uint32_t object, std::span<const uint32_t> sorted) const {
  const std::optional above = parent(object);
  return above && (std::ranges::binary_search(sorted, *above) || has_ancestor_among(*above, sorted));
}

Objects Layout::with_descendants(std::span<const uint32_t> objects) const {
  if (objects.empty()) return {};
  Objects sorted(objects.begin(), objects.end());
  std::ranges::sort(sorted);
  Objects all;
  const auto search = [&](uint32_t first, size_t count) {
    for (uint32_t object = first; object < first + count; ++object) {
      if (std::ranges::binary_search(sorted, object) || has_ancestor_among(object, sorted)) all.push_back(object);
    }
  };
  search(0, source_->own.size());
  const auto is_among = [&](const std::string& group) { return std::ranges::binary_search(sorted, *find(group)); };
  for (const auto& [cell, first_object] : source_->place->cells.loaded()) {
    const auto next = std::ranges::lower_bound(sorted, first_object);
    const bool has_one = next != sorted.end() && *next < first_object + cell->objects.size();
    if (has_one || std::ranges::any_of(cell->groups, is_among)) search(first_object, cell->objects.size());
  }
  return all;
}

Objects Layout::outermost(std::span<const uint32_t> objects) const {
  Objects sorted(objects.begin(), objects.end());
  std::ranges::sort(sorted);
  Objects outer(objects.begin(), objects.end());
  std::erase_if(outer, [&](uint32_t object) { return has_ancestor_among(object, sorted); });
  return outer;
}

}  // namespace dw::editor
