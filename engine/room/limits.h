#pragma once

#include <cstddef>

#include "core/allowance.h"

namespace dw {

/// A traveler earns one step a tick, and can save up this many to absorb a late burst of inputs.
inline constexpr int kMaxStepCredit = 15;
/// 250 ms. A traveler unheard for this long is stepped on neutral inputs.
inline constexpr int kInputPatienceTicks = 15;
/// Inputs numbered further from the room's tick than these are discarded.
inline constexpr Tick kMaxInputLeadTicks = 60;
inline constexpr Tick kMaxInputLagTicks = 120;
/// A room that falls further behind gives the time up instead of racing.
inline constexpr int kMaxTickBacklog = 15;

inline constexpr Millis kHelloTimeoutMs = 10'000;
/// Clients ping every second.
inline constexpr Millis kSilenceTimeoutMs = 30'000;
/// To download a revision when joining or catching up.
inline constexpr Millis kLoadTimeoutMs = 300'000;
inline constexpr Millis kPrepareTimeoutMs = 30'000;
/// Instead of that, when stragglers may catch up.
inline constexpr Millis kStragglerGraceMs = 2000;
/// For a participant to switch to the revision that it has prepared.
inline constexpr Millis kApplyTimeoutMs = 10'000;
/// A room that is too busy for newcomers still takes back those who left this lately, and the latest so many of them.
inline constexpr Millis kRejoinMs = 60'000;
inline constexpr size_t kMaxRejoiners = 4096;
/// How often connections are checked against their time-outs.
inline constexpr Millis kSweepIntervalMs = 250;

inline constexpr Millis kSaveIntervalMs = 2000;
/// From so many on, a room lets its answers to pings share a write with a snapshot, and pauses between commits.
inline constexpr size_t kCrowdTravelers = 100;
/// A commit has to be told to everyone, so changes are left to gather, for up to the time between snapshots.
inline constexpr Millis kCommitPausePerTravelerMs = 0.05;
inline constexpr Millis kMaxCommitPauseMs = 50;
/// After a failed commit, what nobody asked for waits this long before it is tried again.
inline constexpr Millis kSettleRetryMs = 250;
/// Commits in a row. One alone is over before anyone could read of it.
inline constexpr size_t kFailuresWorthTelling = 2;
/// An absent owner's items go back to their places. Time while the room is not running does not count.
inline constexpr Millis kItemReturnMs = 30'000;

/// Lines a second, and lines at once.
inline constexpr Rate kPlayerChatRate{.per_second = 1, .burst = 5};
inline constexpr Rate kRoomChatRate{.per_second = 20, .burst = 100};
/// For reports, each of which takes this many of the latest, and as many of the accused's.
inline constexpr size_t kMaxRememberedLines = 1024;
inline constexpr size_t kReportedLines = 20;

/// How often the room works out who hears whom, while a microphone is on, and at most.
inline constexpr Millis kVoiceSurveyMs = 100;
inline constexpr Millis kMinVoiceSurveyMs = 30;
/// So that a crowd does not open its voice sockets all at once.
inline constexpr size_t kMaxTicketsPerSurvey = 64;

inline constexpr size_t kMaxQueuedIntents = 8;
inline constexpr size_t kMaxReceipts = 64;
inline constexpr size_t kMaxPlayers = 1'000'000;
inline constexpr size_t kMaxQueuedSessions = 4096;
/// Tokens that the ledger is asked about at once. Other hellos wait for the next recall.
inline constexpr size_t kMaxRecalledTokens = 256;

/// Players whose progress the ledger is asked for at once.
inline constexpr size_t kMaxClaimedPlayers = 256;
/// While another room has a player's progress, the ledger is asked this often, and for this long. That outlasts a
/// failover of the other room.
inline constexpr Millis kClaimRetryMs = 100;
inline constexpr Millis kClaimTimeoutMs = 20'000;

}  // namespace dw
