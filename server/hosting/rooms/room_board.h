#pragma once

#include <algorithm>
#include <array>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "authoring/library.h"
#include "base/event_loop.h"
#include "hosting/cluster/membership.h"
#include "room/room.h"

namespace dw {

struct DurationHistogram {
  static constexpr std::array<Millis, 12> kBoundsMs = {0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 100, 250, 1000};

  /// Each counts what is above the bound before its own; the last has no bound.
  std::array<uint64_t, kBoundsMs.size() + 1> counts{};
  Millis total_ms = 0;

  void add(Millis duration) {
    ++counts[std::ranges::lower_bound(kBoundsMs, duration) - kBoundsMs.begin()];
    total_ms += duration;
  }
};

/// Since this process opened the room.
struct RoomMetrics {
  uint64_t bytes_sent = 0;
  uint64_t bytes_received = 0;
  uint64_t dropped = 0;
  uint64_t refused = 0;
  uint64_t failed_commits = 0;
  uint64_t applies_live = 0;
  uint64_t applies_rejected = 0;
  DurationHistogram tick_time;
  DurationHistogram commit_time;
  /// Since the latest apply began.
  Millis longest_turn_ms = 0;
};

/// Times one event on a room's thread, during which nothing else in the room can happen.
class Turn {
 public:
  explicit Turn(RoomMetrics& metrics) : metrics_(metrics) {}
  Turn(const Turn&) = delete;
  ~Turn() { metrics_.longest_turn_ms = std::max(metrics_.longest_turn_ms, now_ms() - began_); }

  Millis began() const { return began_; }

 private:
  RoomMetrics& metrics_;
  Millis began_ = now_ms();
};

/// A list of travelers is shared by all who ask within this time, and nobody waits longer than the other for one.
inline constexpr Millis kTravelerListFreshMs = 25;
inline constexpr Millis kMaxTravelerListWaitMs = 50;
inline constexpr size_t kMaxDepartures = 100;
inline constexpr size_t kMaxScriptLines = 500;

/// One consistent view of a room.
struct RoomStatus {
  RoomHealth health;
  /// Null while the room is not loaded.
  SharedWorld world;
  /// The latest since the room opened.
  std::optional<Operation> operation;
  RoomMetrics metrics;
  /// Why the latest commit failed, if it did. The room tries again by itself.
  std::optional<std::string> storage_error;
  std::shared_ptr<const Lease> lease;

  bool is_loaded() const { return world && (!lease || lease->holds_at(now_ms())); }
};

using TravelerList = std::shared_ptr<const std::vector<TravelerReport>>;

struct Departure {
  PlayerId player{};
  std::string name;
};

struct LoggedLine : ScriptLine {
  /// Rises by one with each line, from 1.
  uint64_t number = 0;
  int64_t unix_time_ms = 0;
};

/// What a room's thread puts up for other threads to read, so that they never wait for it.
class RoomBoard {
 public:
  void publish(const RoomStatus& status);
  RoomStatus status() const;
  bool is_loaded() const;

  /// Says whether the room is loaded.
  bool note_use();
  /// Shows the room as unloaded if nobody has used it for that long. Otherwise gives the time when that may be.
  std::optional<Millis> withdraw_if_unused(Millis duration, Millis now);

  /// Calls `ask` if a new list is needed, which post_travelers() then gives. If that takes too long, the last will do.
  TravelerList travelers(const std::function<void()>& ask);
  void post_travelers(std::vector<TravelerReport> travelers);

  void note_departure(PlayerId player, std::string_view name);
  /// Those who left last, since this server first ran the room. The latest is last.
  std::deque<Departure> departures() const;

  void note_script_line(const ScriptLine& line);
  /// The latest, since this server first ran the room, of those after that number.
  std::vector<LoggedLine> script_lines(uint64_t after) const;

 private:
  mutable std::mutex mutex_;
  RoomStatus status_;
  Millis used_at_ = 0;
  TravelerList travelers_ = std::make_shared<const std::vector<TravelerReport>>();
  Millis travelers_listed_at_ = 0;
  bool wants_travelers_ = false;
  std::condition_variable travelers_listed_;
  std::deque<Departure> departures_;
  std::deque<LoggedLine> script_lines_;
};

}  // namespace dw
