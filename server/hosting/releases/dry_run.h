#pragma once

#include "authoring/drafting.h"
#include "hosting/releases/dormancy.h"
#include "storage/sql/directory.h"

namespace dw {

/// After this, the rooms and players that remain are not tried, so that whoever asked is still there for the answer.
inline constexpr Millis kMaxDryRunMs = 20'000;
inline constexpr size_t kMaxDryRunFailures = 100;

/// What a revision would make of the stored state of some rooms, and of all the world's players.
struct DryRun {
  struct Reach {
    uint64_t rooms = 0;
    uint64_t players = 0;
  };
  struct Failure {
    /// A room's label. Empty for players' progress.
    std::string room;
    /// Of the first, among those that failed alike.
    std::string message;
    uint64_t count = 0;
  };

  Reach tried;
  bool is_complete = true;
  std::map<Subject, Reach> dormant;
  std::vector<Failure> failures;
};

/// The ledger has all that any player has been told, so this is exact whether a room runs here, elsewhere or nowhere.
/// It stores nothing. `current` is what players' progress is compared with.
Result<DryRun> try_release(const Stores& stores, Library& library, std::span<const RoomEntry> rooms,
                           const Content& current, const Content& next);

}  // namespace dw
