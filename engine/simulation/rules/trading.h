#pragma once

#include "simulation/rules/intent.h"

namespace dw {

// Two players offer items, and once both have confirmed the same offers, one transaction exchanges them.

/// Metres within which a player can be asked, and beyond which a trade ends.
inline constexpr float kTradeReach = 6;
inline constexpr float kTradeRange = 10;
/// Different items in one player's offer.
inline constexpr size_t kMaxLots = 16;
inline constexpr Tick kInvitationTicks = 30 * kTicksPerSecond;
/// After an invitation that was not taken up, before the same player can be asked again.
inline constexpr Tick kTradePauseTicks = 20 * kTicksPerSecond;

inline bool is_tradable(const Content& content, const Item& item) { return content.has_trading && item.tradable; }

/// These need PlayerContext::simulation. After a refusal, the transaction must be taken back.
Result<> perform_trade(Transaction& change, const PlayerContext& who, const InviteToTrade& invite);
Result<> perform_trade(Transaction& change, const PlayerContext& who, const AcceptTrade& accept);
Result<> perform_trade(Transaction& change, const PlayerContext& who, const OfferInTrade& offer);
Result<> perform_trade(Transaction& change, const PlayerContext& who, const ConfirmTrade& confirm);
Result<> perform_trade(Transaction& change, const PlayerContext& who, const CancelTrade& cancel);

bool has_unsettled_trades(const Simulation& simulation);
/// Ends the trades that cannot go on, and cuts each offer down to what its player can still give.
void settle_trades(const Simulation& simulation, Transaction& change);

}  // namespace dw
