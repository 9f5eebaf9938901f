#pragma once

#include <optional>
#include <set>

#include "merge/outline.h"

namespace dw {

/// A set of ids: "place", "prefab", "flag", "attachment", a kind of asset, or "entity", which objects, templates and
/// items share.
using IdScope = std::string_view;

/// What a reference leads to.
struct Name {
  IdScope scope;
  std::string id;

  auto operator<=>(const Name&) const = default;
};

/// Not of the world itself.
Name name_of(const EntityId& entity);

/// Every entity, flag and attachment.
std::set<Name> names_in(const Outline& world);

/// The set of ids that a text under this key names one of, if any.
std::optional<IdScope> scope_of_key(std::string_view key);

/// Calls `visit` with each id that `value`, which is under `key`, names at any depth.
template <class Value, class Visit>
void visit_references(std::string_view key, Value& value, const Visit& visit) {
  if (auto* id = value.if_string()) {
    if (const std::optional<IdScope> scope = scope_of_key(key)) visit(*scope, *id);
  } else if (auto* object = value.if_object()) {
    for (auto& member : *object) visit_references(member.key(), member.value(), visit);
  } else if (auto* list = value.if_array()) {
    for (auto& entry : *list) visit_references(key, entry, visit);
  }
}

/// The ids of a prefab's objects, which within it hide the world's. Any other entity has none.
std::set<std::string> own_objects_of(const json::value& entity);

/// The same of a value of an entity, but for what a prefab says of its own objects.
template <class Value, class Visit>
void visit_references(const json::value& entity, std::string_view key, Value& value, const Visit& visit) {
  const std::set<std::string> own = own_objects_of(entity);
  visit_references(key, value, [&](IdScope scope, auto& id) {
    if (scope != "entity" || !own.contains(std::string(id))) visit(scope, id);
  });
}

}  // namespace dw
