#pragma once

#include "core/bytes.h"
#include "core/error.h"
#include "simulation/motion/movement.h"
#include "simulation/state/state.h"

namespace dw {

/// All that is kept of a simulation, but for its players.
struct SavedState {
  Tick tick = 0;
  State state{};
  Movement movement{};
  /// The rows' revision when the props were stored. A prop that has been let go since sets out from its row.
  RowRevision props_revision = 0;

  bool operator==(const SavedState&) const = default;
};

/// One row, or all the tracks or all the props, as a store keeps it. It looks into neither member.
struct StateRecord {
  std::string key;
  /// Empty erases the record.
  Bytes value;

  bool operator==(const StateRecord&) const = default;
};

/// The same as a store keeps it, so that a change rewrites only the header and its own records.
struct StoredState {
  /// Empty for a new room.
  Bytes header{};
  /// In no order.
  std::vector<StateRecord> records{};

  bool operator==(const StoredState&) const = default;
};

Bytes encode_header(Tick tick, RowRevision revision);
StateRecord record_of(const Row& row);
/// Its tracks and courses.
StateRecord record_of(const Movement& movement);
StateRecord record_of(const std::vector<PropState>& props, RowRevision revision);

StoredState encode_state(const SavedState& saved);
Result<SavedState> decode_state(const StoredState& stored);

/// Format 1 kept everything in the header, so the first change to such a state must store all of it.
bool is_all_in_header(const StoredState& stored);

}  // namespace dw
