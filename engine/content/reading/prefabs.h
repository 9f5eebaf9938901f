#pragma once

#include <map>

#include "reflect/field.h"

namespace dw {

/// Between the id of a copy and that of one of its prefab's objects.
inline constexpr char kPrefabSeparator = '/';

/// Adds to each list of objects, in places and in prefabs, the objects of the copies that it has. Nothing after this
/// knows of prefabs, so an edit of one is an edit of each copy.
class PrefabExpansion {
 public:
  /// The rest of the world need not be valid. What is added comes after what was written.
  static Result<PrefabExpansion> expand(json::value& world);

  /// A fault in an object that was added becomes one of its copy, or of the override that caused it.
  Error trace(const json::value& world, Error error) const;

 private:
  class Expander;

  struct Origin {
    /// Its index in the same list.
    uint32_t copy = 0;
    std::string member;
  };

  /// By the path to an added object.
  std::map<JsonPath, Origin> origins_;
};

}  // namespace dw
