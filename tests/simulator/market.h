#pragma once

#include <deque>

#include "mint.h"
#include "public_room.h"

namespace dw {

/// What some runs came to, by which they are seen to have done something.
struct MarketCounts {
  size_t trades = 0;
  size_t handovers = 0;
  size_t releases = 0;
  size_t restarts = 0;
  bool operator==(const MarketCounts&) const = default;
};

/// One seed's run of a world's public rooms, each with a clock and faults of its own, on one ledger. Players wander
/// between them, leave tabs open, earn and trade, while releases come and are rolled back. It throws what went wrong.
class Market {
 public:
  explicit Market(uint64_t seed);

  void run(MarketCounts& counts);

 private:
  static constexpr size_t kRooms = 3;
  static constexpr size_t kPeople = 4;

  struct Tab {
    size_t room = 0;
    SimulatedPlayer* page = nullptr;
  };

  void open_tab(size_t person, size_t room);
  void play(size_t person);
  void trade(Client& client, const ClientStatus& status);
  void release();
  void strike();
  /// Runs each room's clock for a moment, and does what its server would.
  void pass_time();
  void follow_release(PublicRoom& room);
  std::optional<std::string> find_divergence();
  void await_convergence();
  Millis up_to(Millis most) { return most * random_.between(0, 1); }

  Random random_;
  FaultyDatabase database_;
  Mint mint_{database_, kRooms};
  std::deque<PublicRoom> rooms_;
  /// Each person's, the newest last.
  std::array<std::vector<Tab>, kPeople> tabs_;
  /// The edition of the world that is released, and the last that there has been.
  uint32_t released_ = 0;
  uint32_t editions_ = 0;
  MarketCounts counts_;
};

}  // namespace dw
