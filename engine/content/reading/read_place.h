#pragma once

#include "components/lookups.h"
#include "content/cache.h"
#include "content/cells/cut.h"

namespace dw {

const Type<Place>& place_type();
/// A prefab has some of the keys of a place, and can be read as one.
const Type<Place>& prefab_type();

/// Validates and compiles one entry of `places` with these of its objects, but for what it says of the rest of the
/// world. Null after a fault.
std::shared_ptr<const Place> read_place(const Field& field, std::span<const Field> objects, ContentCache& cache);

/// Completes a cell that has its text and hashes, and puts it in the cache. A passed limit is a fault of `list`. Null
/// after a fault.
std::shared_ptr<const Cell> read_cell(const Field& list, const CutCell& cut, Cell cell, ContentCache& cache);

/// Refuses a load that no place may have.
void check_load(const PlaceLoad& load, const Field& list);

/// The place, with these cells instead of any that it has. Fails if an id is used twice.
Result<std::shared_ptr<const Place>> with_cells(const std::shared_ptr<const Place>& place,
                                                std::span<const std::shared_ptr<const Cell>> cells,
                                                std::vector<CellBounds> awaited = {});

}  // namespace dw
