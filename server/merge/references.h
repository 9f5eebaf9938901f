#pragma once

#include <functional>
#include <optional>
#include <set>

#include "merge/outline.h"

namespace dw {

/// A set of ids: "place", "prefab", "flag", "attachment", "cue", a kind of asset, or "entity", which objects, templates
/// and items share.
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

/// The objects of a prefab. Within it, and in what a copy overrides, they hide the world's.
class OwnObjects {
 public:
  OwnObjects() = default;
  /// Any other entity has none.
  explicit OwnObjects(const json::value& prefab);
  /// Those of the prefab that an object is a copy of.
  static OwnObjects of_copy(const Outline& world, const json::value& object);

  bool hides(const Name& name) const;

 private:
  std::set<Name> names_;
};

/// Calls `visit(key, scope, id)` with each id of the world's that one of its entities names, at any depth under `key`.
template <class Value, class Visit>
void visit_references(const Outline& world, Value& entity, const Visit& visit) {
  const OwnObjects own(entity);
  std::string_view top_key;
  const auto walk = [&](this const auto& self, std::string_view key, Value& value, const OwnObjects& copied) -> void {
    if (auto* id = value.if_string()) {
      const std::optional<IdScope> scope = scope_of_key(key);
      if (!scope) return;
      const Name name{*scope, std::string(*id)};
      if (!own.hides(name) && !copied.hides(name)) visit(top_key, *scope, *id);
    } else if (auto* list = value.if_array()) {
      for (auto& entry : *list) self(key, entry, copied);
    } else if (auto* object = value.if_object()) {
      // Before a visit can rename its prefab.
      const OwnObjects overridden = object->contains("overrides") ? OwnObjects::of_copy(world, value) : OwnObjects();
      for (auto& member : *object) {
        if (&value == &entity) top_key = member.key();
        self(member.key(), member.value(), member.key() == "overrides" ? overridden : copied);
      }
    }
  };
  walk("", entity, OwnObjects());
}

}  // namespace dw
