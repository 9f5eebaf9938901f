#pragma once

#include "components/lookups.h"
#include "reflect/field.h"

namespace dw {

/// A place with no more plain scenery than this stays in one piece.
inline constexpr size_t kMaxUncutObjects = 512;
/// Objects, unless they stand too close together to be parted.
inline constexpr size_t kMaxCellObjects = 192;
inline constexpr size_t kMaxDistrictObjects = 4096;

struct CutCell {
  /// Both sorted by id. The groups are the ancestors of its objects that are the place's own.
  std::vector<Field> groups;
  std::vector<Field> objects;

  /// As Cell::text.
  std::string write() const;
};

struct CutPlace {
  /// All that is more than scenery, or inside such an object; the groups around those; and very large groups. In the
  /// order of the list.
  std::vector<Field> own;
  /// Neighbouring cells, which are listed together.
  std::vector<std::vector<CutCell>> districts{};
};

/// Sorts a place's objects into the squares of a quadtree, so that an edit changes only the cells that it touches. A
/// group stays together. A list with a fault in its ids or parents is left uncut, for its reader to refuse.
CutPlace cut_place(const Field& objects);

}  // namespace dw
