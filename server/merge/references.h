#pragma once

#include <functional>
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

/// What is listed in a world of that which a reference names: for "north/leaf", the copy "north", unless the whole is
/// listed. If nothing is, the name as it is.
Name listed_for(const Name& name, const std::function<bool(const Name&)>& is_listed);

/// The prefab that an object is a copy of, or null.
const json::value* prefab_of(const Outline& world, const json::value& object);

/// Whether a prefab has such an object of its own. Within it, and in what a copy overrides, that hides the world's.
bool hides(const json::value* prefab, IdScope scope, std::string_view id);

/// Calls `visit` with each id of the world's that one of its entities names at any depth: under `only_key`, if given.
template <class Value, class Visit>
void visit_references(const Outline& world, Value& entity, const Visit& visit, std::string_view only_key = "") {
  const auto walk = [&](this const auto& self, std::string_view key, Value& value, const json::value* copied) -> void {
    if (auto* id = value.if_string()) {
      const std::optional<IdScope> scope = scope_of_key(key);
      if (scope && !hides(&entity, *scope, *id) && !hides(copied, *scope, *id)) visit(*scope, *id);
    } else if (auto* list = value.if_array()) {
      for (auto& entry : *list) self(key, entry, copied);
    } else if (auto* object = value.if_object()) {
      const json::value* prefab = prefab_of(world, value);
      for (auto& member : *object) {
        if (&value == &entity && !only_key.empty() && member.key() != only_key) continue;
        self(member.key(), member.value(), member.key() == "overrides" ? prefab : copied);
      }
    }
  };
  walk("", entity, nullptr);
}

}  // namespace dw
