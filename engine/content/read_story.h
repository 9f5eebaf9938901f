#pragma once

#include "content/content.h"
#include "content/read_pieces.h"

namespace dw {

// What these name may be in any place, so check_references() looks it up once every place is read.

std::vector<Condition> read_conditions(const Field& list);
std::vector<Effect> read_effects(const Field& list);

/// An object's `interactions`, and then its `dialogue`.
std::vector<Interaction> read_interactions(const Field& object);

}  // namespace dw
