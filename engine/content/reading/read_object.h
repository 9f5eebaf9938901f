#pragma once

#include "components/components.h"
#include "components/declaration.h"

namespace dw {

/// What an object says of where it is. All of a place's are read before the rest of any.
struct ObjectHeader {
  std::string id;
  std::optional<std::string> parent;
  Transform transform;
  bool visible = true;
  /// It says so, or has a script.
  bool is_dynamic = false;
  std::string footsteps;
  /// Of its one component that is a Body or a Ghost. Null for scenery.
  const ComponentRules* role = nullptr;
  /// Of a template.
  uint32_t limit = 8;

  bool is(Role wanted) const { return role && role->role == wanted; }
};

/// Reads the objects of places, or their templates, which may have fewer keys.
class ObjectReader {
 public:
  static const ObjectReader& for_objects();
  static const ObjectReader& for_templates();

  const TypeInfo& type() const { return all_; }

  /// Also refuses unknown keys, and components that cannot go together.
  ObjectHeader read_header(const Field& field) const;
  /// Reads the rest into `object`, and adds its components as those of `index`. Gives how much of it blocks.
  Solidity read_body(const Field& field, const ObjectHeader& header, const Owner& owner, uint32_t index,
                     Components& components) const;

 private:
  struct Looks;
  struct ComponentKind {
    ComponentRules rules;
    std::function<void(const Field&, const Owner&, uint32_t index, Components&)> add;
  };

  explicit ObjectReader(bool is_for_templates);

  template <class Kind>
  void add_kind(Declaration<Kind> declared, bool is_for_templates);
  /// JSON Schema's `dependentSchemas`: which keys need or exclude each other.
  json::object describe_rules() const;

  TypeInfo header_;
  TypeInfo looks_;
  /// Nothing for templates.
  std::optional<Type<Interactive>> interactive_;
  std::vector<ComponentKind> kinds_;
  TypeInfo all_;
};

}  // namespace dw
