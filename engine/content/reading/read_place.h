#pragma once

#include "components/lookups.h"
#include "content/cache.h"

namespace dw {

const Type<Place>& place_type();
/// A prefab has some of the keys of a place, and can be read as one.
const Type<Place>& prefab_type();

/// Validates and compiles one entry of `places`, but for what it says of the rest of the world. Null after a fault.
std::shared_ptr<const Place> read_place(const Field& field, ContentCache& cache);

}  // namespace dw
