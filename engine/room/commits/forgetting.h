#pragma once

#include "simulation/state/transaction.h"

namespace dw {

/// Erases every row that is the player's or names it, and puts back the items that it has.
void forget_player(Transaction& change, PlayerId player);

}  // namespace dw
