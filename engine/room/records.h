#pragma once

#include <optional>
#include <vector>

#include "core/hash.h"
#include "core/ids.h"
#include "simulation/saves/saved_state.h"

namespace dw {

// What a room asks a ledger to keep. The ledger never looks into `state` or `journey`.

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
  /// Who it is on the whole site. A ledger never changes that of a player whom it has.
  Digest identity;
  /// The revision that the journey was last stored against.
  Digest document;
  Bytes journey;

  bool operator==(const PlayerRecord&) const = default;
};

/// The player whom a token stands for.
struct Recalled {
  Digest token_hash;
  PlayerRecord player;
  /// Why the site keeps the player out, if it does.
  std::string refusal{};
  /// The file of the avatar that they have uploaded to this world.
  std::optional<Digest> upload{};
  /// The identities that they have blocked.
  std::vector<Digest> blocked{};
};

/// Some or all of it, as progress_record_of() has it.
struct PlayerProgress {
  PlayerId player{};
  std::vector<StateRecord> records{};
  bool operator==(const PlayerProgress&) const = default;
};

struct StoredRoom {
  Epoch epoch = 0;
  RoomHead head;
  StoredState state;
  /// Players are numbered from 1. Nobody, for a new room.
  PlayerId last_player{};
  /// All that the room holds.
  std::vector<PlayerProgress> progress{};
};

/// What a new head does to every journey in the ledger, the commit's own included.
enum class JourneyFate {
  /// Each stays on its revision, and migrates when its player returns.
  Kept,
  /// Each is taken as it is for one of the new head.
  Rebased,
  /// The same, after restart_journey().
  Restarted,
};

/// Its player begins again at the entry. One that is damaged is left as it is.
Bytes restart_journey(Bytes journey);

/// One transaction. It must fail with ErrorCode::Conflict, writing nothing, unless the stored epoch is `epoch`.
struct Commit {
  Epoch epoch = 0;
  /// When present, the stored epoch also becomes `epoch + 1`.
  std::optional<RoomHead> head{};
  /// The header is replaced. Each record is inserted, replaced or erased, by its key, which comes only once.
  StoredState state{};
  /// All other records are erased.
  bool replaces_state = false;
  /// Inserted or replaced, by id.
  std::vector<PlayerRecord> players{};
  /// Of the state once this has taken effect. Empty unless the room was asked for them.
  Bytes checkpoint{};
  /// Only with `head`.
  JourneyFate journeys = JourneyFate::Kept;
  /// Changes to progress that the room holds, as to its own records.
  std::vector<PlayerProgress> progress{};
  /// Those whose progress it holds no longer.
  std::vector<PlayerId> released{};
  /// Those of HouseRules::erased whom its state no longer mentions.
  std::vector<PlayerId> forgotten{};
};

}  // namespace dw
