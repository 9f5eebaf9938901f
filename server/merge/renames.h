#pragma once

#include "merge/references.h"

namespace dw {

/// The id that each is to be known by.
using Renames = std::map<Name, std::string>;

/// From the new id of each entity that `edited` has renamed, to the id that it has in `base`. An entity that went and
/// one that came are the same if they are mostly alike, and agree in all else, in their spot in the list, or in
/// something that they hold. Left out are those whose old id is still named, or whose new id `other` has too.
Renames find_renames(const Outline& base, const Outline& edited, const Outline& other);

/// Files the entities under other ids, and has every reference follow. Each one's own "id" stays as it is, so that a
/// rename can be merged as the edit of one key.
Outline refiled(const Outline& world, const Renames& renames);

/// What files each entity under its own "id" again.
Renames own_ids(const Outline& world);

}  // namespace dw
