#include "merge/outline.h"

#include <algorithm>
#include <array>

namespace dw {
namespace {

using enum EntityKind;

const std::map<EntityKind, std::pair<std::string_view, std::string_view>> kNamesAndLists = {
    {World, {"world", ""}},          {Item, {"item", "items"}},
    {Place, {"place", "places"}},    {Template, {"template", "templates"}},
    {Object, {"object", "objects"}}, {Prefab, {"prefab", "prefabs"}},
};

bool is_in_place(EntityKind kind) { return kind == Template || kind == Object; }

std::vector<ListId> lists_in(const EntityId& entity) {
  if (entity.kind == Place) return {{Template, entity.id}, {Object, entity.id}};
  if (entity.kind != World) return {};
  std::vector<ListId> lists;
  for (const AssetType& type : asset_types()) lists.push_back({entity_kind_of(type.kind), ""});
  lists.insert(lists.end(), {{Item, ""}, {Prefab, ""}, {Place, ""}});
  return lists;
}

Result<> add_entity(Outline& outline, const EntityId& entity, json::value&& fields, const std::string& path);

Result<> add_list(Outline& outline, const ListId& list, json::value& entries, const std::string& path) {
  if (!entries.is_array()) return fail(ErrorCode::Invalid, path, ": expected a list");
  std::vector<std::string>& ids = outline.lists[list];
  for (json::value& entry : entries.get_array()) {
    const std::string at = concat(path, '[', ids.size(), ']');
    json::object* fields = entry.if_object();
    const json::value* id = fields ? fields->if_contains("id") : nullptr;
    if (!id || !id->is_string()) return fail(ErrorCode::Invalid, at, ": expected an object with an \"id\"");
    ids.emplace_back(id->get_string());
    if (is_in_place(list.kind) && !fields->emplace(kPlaceKey, list.place).second) {
      return fail(ErrorCode::Invalid, at, ": unknown key ", quote(kPlaceKey));
    }
    DW_TRY(add_entity(outline, {list.kind, ids.back()}, std::move(*fields), at + '.'));
  }
  entries.emplace_array();
  return {};
}

Result<> add_entity(Outline& outline, const EntityId& entity, json::value&& fields, const std::string& path) {
  const auto [entry, is_new] = outline.entities.try_emplace(entity, std::move(fields));
  if (!is_new) return fail(ErrorCode::Invalid, path, "id: ", quote(entity.id), " is used twice");
  for (const ListId& list : lists_in(entity)) {
    json::value* entries = entry->second.get_object().if_contains(list.key());
    if (entries) DW_TRY(add_list(outline, list, *entries, concat(path, list.key())));
  }
  return {};
}

}  // namespace

const AssetType* asset_type_of(EntityKind kind) {
  if (kind < FirstAsset || kind >= Item) return nullptr;
  return &asset_types()[std::to_underlying(kind) - std::to_underlying(FirstAsset)];
}

std::string_view name_of(EntityKind kind) {
  return asset_type_of(kind) ? asset_type_of(kind)->name : kNamesAndLists.at(kind).first;
}

std::string_view ListId::key() const {
  return asset_type_of(kind) ? asset_type_of(kind)->list : kNamesAndLists.at(kind).second;
}

EntityId ListId::owner() const { return {is_in_place(kind) ? Place : World, place}; }

const json::value* Outline::find(const EntityId& entity) const {
  const auto found = entities.find(entity);
  return found == entities.end() ? nullptr : &found->second;
}

std::span<const std::string> Outline::ids_in(const ListId& list) const {
  const auto found = lists.find(list);
  return found == lists.end() ? std::span<const std::string>() : found->second;
}

std::vector<EntityId> Outline::contents_of(const std::string& place) const {
  std::vector<EntityId> contents;
  for (const ListId& list : lists_in({Place, place})) {
    for (const std::string& id : ids_in(list)) contents.push_back({list.kind, id});
  }
  return contents;
}

json::value Outline::assemble(const EntityId& entity) const {
  json::object fields = entities.at(entity).get_object();
  if (is_in_place(entity.kind)) fields.erase(kPlaceKey);
  for (const ListId& list : lists_in(entity)) {
    json::array entries;
    for (const std::string& id : ids_in(list)) entries.push_back(assemble({list.kind, id}));
    if (!entries.empty()) fields[list.key()] = std::move(entries);
  }
  return fields;
}

Result<Outline> outline_world(const json::value& world) {
  if (!world.is_object()) return fail(ErrorCode::Invalid, "expected a world");
  Outline outline;
  DW_TRY(add_entity(outline, {}, world.get_object(), ""));
  return outline;
}

Result<Outline> outline_text(std::string_view document) { return outline_world(DW_TRY(parse_json(document))); }

ListId list_of(EntityKind kind, const json::value& fields) {
  return {kind, is_in_place(kind) ? std::string(fields.at(kPlaceKey).get_string()) : ""};
}

}  // namespace dw
