#pragma once

#include "room/sessions/connections.h"
#include "simulation/simulation.h"

namespace dw {

/// Counts down to when the items of those who have left go back to their places.
class AbsentOwners {
 public:
  AbsentOwners(const Simulation& simulation, Connections& connections)
      : simulation_(simulation), connections_(connections) {}

  /// When a room opens, and after a revision.
  void watch_all(Millis now);
  void note_departure(PlayerId player, Millis now);
  /// Of rows that have been applied.
  void note_changes(std::span<const Row> rows, Millis now);

  std::optional<Millis> next_return() const;
  void return_what_is_due(Transaction& change, Millis now);

 private:
  bool is_owing(PlayerId player) const;
  void watch(PlayerId player, Millis now);
  void forget_the_rest();

  const Simulation& simulation_;
  Connections& connections_;
  std::map<PlayerId, Millis> return_at_;
};

}  // namespace dw
