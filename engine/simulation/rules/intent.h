#pragma once

#include "simulation/rules/action.h"
#include "simulation/state/transaction.h"

namespace dw {

/// Metres beyond its reach at which a conversation ends.
inline constexpr float kConversationSlack = 2;

/// The revision that an action is made against: its target's, or for equipment the traveler's own. What other players
/// do to other things never changes it, so a busy room starves nobody.
RowRevision target_revision(const State& state, PlayerId player, const Action& action);

/// A refusal is worded for the player, and writes nothing. Every place of the content must be loaded.
Result<> perform(Transaction& change, const PlayerContext& who, const Action& action, RowRevision expected);

}  // namespace dw
