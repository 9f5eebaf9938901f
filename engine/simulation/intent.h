#pragma once

#include "simulation/action.h"

namespace dw {

/// Chosen by the client. A retry keeps it, which is how it takes effect only once.
enum class IntentId : uint64_t {};

/// Metres beyond its reach at which a conversation ends.
inline constexpr float kConversationSlack = 2;

/// The revision that an action is made against: its target's, or for equipment the traveler's own. What other players
/// do to other things never changes it, so a busy room starves nobody.
EntityRevision target_revision(const Story& story, PlayerId player, const Action& action);

/// A refusal is worded for the player, and changes nothing. Every place of the agent's content must be loaded.
Result<> perform(Story& story, Tick tick, const Agent& agent, const Action& action, EntityRevision expected);

}  // namespace dw
