#pragma once

#include "components/lookups.h"
#include "components/object.h"

namespace dw {

/// What a component makes of its object. An object has at most one that is a Body or a Ghost.
enum class Role : uint8_t {
  None,
  /// It moves with its collision and its descendants', which the component gets as `solid`.
  Body,
  /// It is never solid, and never a parent.
  Ghost,
  /// It acts on what stands on the object's pieces, which the component gets as `surface`. It cannot go on a Ghost.
  Surface,
};

struct ComponentRules {
  std::string_view key;
  /// What a message calls several.
  std::string_view plural;
  Role role = Role::None;
  size_t limit_per_place = 0;
  /// The object must have a shape, a model or parts.
  bool needs_pieces = false;
  /// The object can have `interactions` and a `dialogue`.
  bool is_interactive = true;
  /// It can be inside a platform, a door or something animated.
  bool can_be_carried = true;
  /// Its object can neither move nor be changed by scripts.
  bool is_fixed = false;
  bool fits_templates = false;
  /// One of its keys that a template's cannot have.
  std::string_view not_in_templates{};
  /// JSON Schema: what else its object must be.
  std::string_view owner_schema = "{}";
  /// JSON: an object with it, for the atelier's Add menu. Its position is from the spot where it is put.
  std::string_view preset{};
};

/// All that is said of a component. The reader, the checks, the schema and the inspector follow from it.
template <class Component>
struct Declaration {
  ComponentRules rules;
  Type<Component> type;
};

}  // namespace dw
