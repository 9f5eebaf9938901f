#pragma once

#include "hosting/rooms/rooms.h"

namespace dw {

inline constexpr Millis kNoticePauseMs = 100;
inline constexpr Millis kBoardPauseMs = 1000;
inline constexpr size_t kUpkeepThreads = 2;

/// Acts on what has been stored about this server's rooms, by whichever server: a release, a ban, another room's wish
/// for a player's progress, a deleted account, new scores.
class RoomUpkeep {
 public:
  /// `membership` is null for a server that has its storage to itself.
  RoomUpkeep(const Stores& stores, Rooms& rooms, Membership* membership);

 private:
  enum class Need {
    /// A release is under way in it.
    Following,
    Everything,
  };

  void make_round();
  Result<> take_notices();
  Result<> share_boards();
  void note(const std::string& room, Need need);
  /// Says whether it needs nothing more.
  Result<bool> tend(const std::string& room, Need need);

  Stores stores_;
  Rooms& rooms_;
  Membership* membership_;
  /// At the start, and after a failure that may have taken some.
  bool may_have_missed_notices_ = true;
  Millis boards_due_at_ = 0;

  std::mutex mutex_;
  std::map<std::string, Need> needs_;
  std::set<std::string> in_hand_;
  /// Opening a room may compile its world, which the other rooms must not wait for.
  WorkQueue workers_{kUpkeepThreads, kMaxRooms};
  std::optional<Routine> rounds_;
};

}  // namespace dw
