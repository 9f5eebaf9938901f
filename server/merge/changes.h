#pragma once

#include "merge/outline.h"

namespace dw {

/// What an edit did to one entity, in the terms of the document and not of the compiled world.
struct Change {
  enum class Kind { Created, Removed, Updated };

  EntityId entity;
  /// Of an object or a template: where it is, or else where it was.
  std::string place;
  Kind kind = Kind::Updated;
  /// Of an update, sorted. kPlaceKey stands for a move, and the key of a list of entities for a new order.
  std::vector<std::string> keys;
};

/// Sorted by entity.
std::vector<Change> list_changes(const Outline& before, const Outline& after);

}  // namespace dw
