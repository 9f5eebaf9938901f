#include "merge/references.h"

#include <algorithm>
#include <ranges>

#include "content/reading/prefabs.h"
#include "content/reading/world_type.h"
#include "core/check.h"

namespace dw {
namespace {

IdScope scope_of(std::string_view reference) {
  constexpr std::string_view kOwn[] = {"place", "prefab", "flag", "attachment", "cue"};
  return std::ranges::contains(kOwn, reference) || find_asset_type(reference) ? reference : "entity";
}

/// An outline has taken the world apart, so a reference is known by its key alone.
void collect_referring_keys(const TypeInfo& type, std::map<std::string_view, IdScope>& keys) {
  if (type.items) collect_referring_keys(*type.items, keys);
  for (const TypeInfo& variant : type.variants) collect_referring_keys(variant, keys);
  for (const KeyInfo& key : type.keys) {
    collect_referring_keys(*key.type, keys);
    const std::string_view reference = (key.type->items ? key.type->items : key.type)->reference;
    if (reference.empty()) continue;
    const IdScope scope = scope_of(reference);
    DW_CHECK(keys.emplace(key.name, scope).first->second == scope);
  }
}

}  // namespace

Name name_of(const EntityId& entity) { return {scope_of(name_of(entity.kind)), entity.id}; }

std::set<Name> names_in(const Outline& world) {
  std::set<Name> names;
  for (const EntityId& entity : world.entities | std::views::keys) {
    if (entity.kind != EntityKind::World) names.insert(name_of(entity));
  }
  const auto add_list = [&](IdScope scope, std::string_view list, std::string_view id_in_entry) {
    const auto entries = world.entities.at({}).try_at_pointer(list);
    if (!entries || !entries->is_array()) return;
    for (const json::value& entry : entries->get_array()) {
      const auto id = entry.try_at_pointer(id_in_entry);
      if (id && id->is_string()) names.insert({scope, std::string(id->get_string())});
    }
  };
  add_list("flag", "/flags", "");
  add_list("attachment", "/traveler/attachments", "/id");
  add_list("cue", "/cues", "/id");
  return names;
}

Name listed_for(const Name& name, const std::function<bool(const Name&)>& is_listed) {
  for (Name part = name; name.scope == "entity"; part.id.resize(part.id.rfind(kPrefabSeparator))) {
    if (is_listed(part)) return part;
    if (!part.id.contains(kPrefabSeparator)) break;
  }
  return name;
}

OwnObjects::OwnObjects(const json::value& prefab) {
  const auto objects = prefab.try_at("objects");
  if (!objects || !objects->is_array()) return;
  for (const json::value& object : objects->get_array()) {
    if (const auto id = object.try_at("id"); id && id->is_string())
      names_.insert({"entity", std::string(id->get_string())});
  }
}

OwnObjects OwnObjects::of_copy(const Outline& world, const json::value& object) {
  const auto id = object.try_at("prefab");
  const json::value* prefab =
      id && id->is_string() ? world.find({EntityKind::Prefab, std::string(id->get_string())}) : nullptr;
  return prefab ? OwnObjects(*prefab) : OwnObjects();
}

bool OwnObjects::hides(const Name& name) const {
  const auto is_own = [&](const Name& part) { return names_.contains(part); };
  return is_own(listed_for(name, is_own));
}

std::optional<IdScope> scope_of_key(std::string_view key) {
  static const auto keys = [] {
    std::map<std::string_view, IdScope> found;
    collect_referring_keys(world_type().info, found);
    return found;
  }();
  return keys.contains(key) ? std::optional(keys.at(key)) : std::nullopt;
}

}  // namespace dw
