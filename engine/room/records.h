#pragma once

#include <optional>
#include <vector>

#include "core/hash.h"
#include "core/ids.h"

namespace dw {

// What a room asks a ledger to keep. The ledger treats `shared` and `journey` as opaque.

/// Rises whenever a process takes the room and whenever a revision goes live. It fences everything older.
using Epoch = uint64_t;

struct RoomHead {
  /// The draft revision that was applied.
  uint64_t revision = 0;
  Digest document;
  Digest content;

  bool operator==(const RoomHead&) const = default;
};

struct PlayerRecord {
  PlayerId id{};
  Digest token_hash;
  /// The revision that the journey was last stored against.
  Digest document;
  Bytes journey;

  bool operator==(const PlayerRecord&) const = default;
};

struct StoredRoom {
  Epoch epoch = 0;
  RoomHead head;
  /// Empty for a new room.
  Bytes shared;
  std::vector<PlayerRecord> players;
};

/// One transaction. It must fail with ErrorCode::Conflict, writing nothing, unless the stored epoch is `epoch`.
struct Commit {
  Epoch epoch = 0;
  /// When present, the stored epoch also becomes `epoch + 1`.
  std::optional<RoomHead> head;
  Bytes shared;
  /// Inserted or replaced, by id.
  std::vector<PlayerRecord> players;
  /// Of the state once this has taken effect. Empty unless the room was asked for them, or if it is too large.
  Bytes checkpoint{};
};

}  // namespace dw
