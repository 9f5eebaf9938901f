#pragma once

#include "simulation/rules/settling.h"

namespace dw {

/// Writes a row as no rule would.
inline void put_row(State& state, RowId id, RowValue value) {
  state.apply({RowKey::from(id), std::move(value), state.revision() + 1});
}

/// Does as a room does, but for the ledger: decides what `work` writes, and applies that.
template <class Work>
Changes transact(Simulation& simulation, const Work& work, bool settles = false) {
  Transaction change = simulation.begin();
  const Simulation::Settled settled = settles ? settle(simulation, change) : Simulation::Settled();
  work(change);
  Changes changes = std::move(change).finish();
  simulation.apply(changes.rows, settled);
  return changes;
}

inline Changes settle_now(Simulation& simulation) {
  return transact(simulation, [](Transaction&) {}, true);
}

}  // namespace dw
