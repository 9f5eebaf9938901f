#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "authoring/library.h"
#include "hosting/cluster/membership.h"
#include "hosting/rooms/room_metrics.h"
#include "room/room.h"

namespace dw {

/// A list of travelers is shared by all who ask within this time, and nobody waits longer than the other for one.
inline constexpr Millis kTravelerListFreshMs = 25;
inline constexpr Millis kMaxTravelerListWaitMs = 50;
inline constexpr size_t kMaxDepartures = 100;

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

 private:
  mutable std::mutex mutex_;
  RoomStatus status_;
  Millis used_at_ = 0;
  TravelerList travelers_ = std::make_shared<const std::vector<TravelerReport>>();
  Millis travelers_listed_at_ = 0;
  bool wants_travelers_ = false;
  std::condition_variable travelers_listed_;
  std::deque<Departure> departures_;
};

}  // namespace dw
