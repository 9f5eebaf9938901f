#pragma once

#include "content/cache.h"
#include "content/read_pieces.h"

namespace dw {

/// Validates and compiles one entry of `places`, but for what it says of the rest of the world. Null after a fault.
std::shared_ptr<const Place> read_place(const Field& field, const Assets& assets, ContentCache& cache);

}  // namespace dw
