#pragma once

#include "simulation/state/queries.h"
#include "simulation/state/transaction.h"

namespace dw {

// Who has which item. A refusal writes nothing.

Result<> take_item(Transaction& change, const Item& item, PlayerId player, std::string given_in = {});
/// Of an item of either sort. Each is false, and writes nothing, if that cannot be done.
bool give_items(Transaction& change, const Item& item, PlayerId player, uint32_t count, std::string given_in);
bool use_up_items(Transaction& change, const Item& item, PlayerId player, uint32_t count);

/// Carries or stows. Carrying replaces what the slot held.
Result<> equip_item(const Content& content, Transaction& change, const Item& item, PlayerId player, bool carried);
/// Takes the item from its holder, if it has one.
void release_item(Transaction& change, const std::string& item, bool used_up);

/// The ids of what goes back to its place when the player has been away: all that is not kept or dormant.
std::vector<std::string> items_on_loan(const Content& content, const State& state, PlayerId player);

}  // namespace dw
