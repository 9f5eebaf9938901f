#pragma once

#include "room/records.h"
#include "simulation/simulation.h"

namespace dw {

/// Works out what a commit has to hold of a simulation, from what the ledger has already.
class StateWriter {
 public:
  /// The ledger has `simulation` as `stored`. With `checkpoints`, each commit holds everything.
  StateWriter(const Simulation& simulation, const StoredState& stored, bool checkpoints);

  /// Whether what moves, or the clock, is worth a commit.
  bool is_behind(const Simulation& simulation) const;

  /// Of the simulation once `rows` have been applied. Props tumble all the time, so they go only into a save.
  Commit write(const Simulation& simulation, std::span<const Row> rows, Simulation::Settled settled, bool is_save);
  /// Of a simulation that is to take the place of the one before.
  Commit write_fork(const Simulation& fork, std::span<const Row> rows, bool is_restart);
  /// Of the last commit.
  void finish(bool was_stored);

 private:
  struct Stored {
    Tick tick = 0;
    /// Nothing where that is not known.
    std::optional<uint64_t> tracks;
    std::optional<uint64_t> props;
    /// False for a state that has to be written whole.
    bool takes_records = true;
  };

  Commit write_whole(const Simulation& simulation);

  bool checkpoints_;
  Stored stored_;
  Stored written_;
};

}  // namespace dw
