#pragma once

#include <cstddef>

#include "sandbox/machine.h"

namespace dw {

/// What handlers use up.
struct Usage {
  int64_t fuel = 0;
  size_t spawns = 0;
  /// Those that are set.
  size_t timers = 0;
  /// Of the state that is written, as JSON.
  size_t state_bytes = 0;
  /// Words, sounds and lines of the log.
  size_t events = 0;

  void operator+=(const Usage& more) {
    fuel += more.fuel;
    spawns += more.spawns;
    timers += more.timers;
    state_bytes += more.state_bytes;
    events += more.events;
  }

  bool is_below(const Usage& limit) const {
    return fuel < limit.fuel && spawns < limit.spawns && timers < limit.timers && state_bytes < limit.state_bytes &&
           events < limit.events;
  }
};

/// One that would pass any of these fails.
inline constexpr Usage kHandlerLimits{
    .fuel = 600'000, .spawns = 64, .timers = 256, .state_bytes = 128 << 10, .events = 4096};
/// Once a tick's handlers have reached any of these, the rest wait for the next tick.
inline constexpr Usage kTickLimits{
    .fuel = 600'000, .spawns = 128, .timers = 1024, .state_bytes = 512 << 10, .events = 4096};
/// For all the migrations of one apply, during which the room stands still.
inline constexpr int64_t kMigrationFuel = 500'000'000;

/// Of all of a room's script state, dormant keys and absent players included.
inline constexpr size_t kMaxRoomStateBytes = size_t{64} << 20;
inline constexpr size_t kMaxTimersPerObject = 32;
inline constexpr size_t kMaxRoomTimers = 1 << 17;
inline constexpr size_t kMaxMessageBytes = 4096;
/// Less than kMaxWaitingCalls, so that scripts' messages never shut players out.
inline constexpr size_t kMaxWaitingMessages = 2048;
/// Of messages that are sent in answer to messages.
inline constexpr uint32_t kMaxMessageDepth = 64;
/// Of the room, and of each player.
inline constexpr size_t kMaxWidgets = 32;
/// Past this the worst goes.
inline constexpr size_t kMaxLeaderboardEntries = 1000;
/// Of those that span the world. Past this a player's first score on another is refused.
inline constexpr size_t kMaxBoardsPerPlayer = 1024;
inline constexpr size_t kMaxLogLinesPerHandler = 32;
inline constexpr size_t kMaxLogLineBytes = 1000;

/// Of one handler of a script. Then the script is paused.
inline constexpr int kMaxFailuresInARow = 5;

}  // namespace dw
