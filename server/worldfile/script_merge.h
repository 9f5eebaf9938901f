#pragma once

#include "merge/outline.h"
#include "storage/stores.h"

namespace dw {

/// Where both sides have edited one script, stores a text for each that has the other's edits too, as far as they do
/// not clash. So their hashes differ only if some do, and either choice keeps the rest.
Result<> merge_scripts(AssetStore& assets, const Outline& base, Outline& mine, Outline& theirs);

}  // namespace dw
