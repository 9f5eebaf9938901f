#pragma once

#include "faulty_storage.h"

namespace dw {

/// What some runs came to, by which they are seen to have done something.
struct OrdealCounts {
  size_t intents = 0;
  size_t revisions = 0;
  size_t restarts = 0;
  size_t migrations = 0;
};

/// One seed's run: a few players and a creator, through a spell of faults and then a calm. It throws what went wrong.
class Ordeal {
 public:
  explicit Ordeal(uint64_t seed);

  void run(OrdealCounts& counts);

 private:
  static constexpr size_t kSeats = 3;

  void open_page(size_t seat, std::string token);
  void play(size_t seat);
  void edit();
  void strike();
  void restart();
  /// Runs the clock for a moment, with the oracle looking on.
  void pass_time();
  void await_convergence();
  Millis up_to(Millis most) { return most * random_.between(0, 1); }

  /// Every other seed's world has the Tally script.
  bool has_script_;
  Random random_;
  WorldShelf first_shelf_;
  Document first_;
  SimulatedSite site_;
  Oracle oracle_{site_.ledger.head};
  FaultyStorage storage_;
  std::array<SimulatedPlayer*, kSeats> players_{};
  /// A usurper's process takes over from the old one at this time.
  std::optional<Millis> handover_at_;
  uint32_t edits_ = 0;
  uint64_t revision_ = 1;
  OrdealCounts counts_;
};

}  // namespace dw
