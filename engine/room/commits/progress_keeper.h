#pragma once

#include <functional>
#include <map>
#include <set>

#include "room/running_world.h"
#include "room/sessions/connections.h"

namespace dw {

/// Holds the progress of a public room's players, for as long as each is there.
///
/// The ledger names one room as the holder of each player's progress, and only that room's commit lets go of it. So
/// the room's own epoch fences it, and the player's `quit` has run before any other room sees it.
///
///   hello ─▶ claimed from the ledger ─▶ written into the state ─▶ held ─▶ taken out of the state and released
///
/// While it is held, its rows are stored with the progress. What is written for a player who is away, such as the gift
/// of a delayed effect, is stored with the room, and joins the progress at the player's next visit.
class ProgressKeeper {
 public:
  using OnHeld = std::function<void(Connection&, Millis now)>;

  /// What one batch does to whose progress.
  struct Moves {
    std::vector<PlayerId> arrived;
    std::vector<PlayerId> released;
    /// The keys of the room's records that have joined some progress.
    std::vector<std::string> delivered;
  };

  /// `held` is what the ledger says that the room holds. Unless the room `shares` progress, this does nothing.
  ProgressKeeper(bool shares, std::span<const PlayerProgress> held, RoomHost& host, RunningWorld& world,
                 Connections& connections, OnHeld on_held);

  /// Says whether the connection can go on at once. If not, `on_held` follows, unless it is closed.
  bool claim(Connection& connection, Millis now);
  void claim_if_due(Millis now);
  void finish_claim(const Result<std::vector<PlayerProgress>>& claimed, Millis now);
  std::optional<Millis> next_claim() const;

  /// As HouseRules::wanted.
  void hand_over(const std::set<PlayerId>& players, Millis now);
  /// Whether some of the player's may be in the state.
  bool has(PlayerId player) const { return held_.contains(player) || arriving_.contains(player); }

  bool has_arrivals() const { return !arriving_.empty(); }
  /// Whether someone is waiting for a release.
  bool owes_release() const;
  /// Whether there is any to release with the next save.
  bool has_unused() const;

  // The parts of a batch, in order. Releases come before the scripts, whose agenda follows them.
  void write_arrivals(Transaction& change, Moves& moves) const;
  void write_releases(Transaction& change, Moves& moves, bool is_save);
  /// Gives those of the rows that are the room's own, and the rest as `progress`.
  std::vector<Row> part(std::span<const Row> rows, const Moves& moves, std::vector<PlayerProgress>& progress) const;
  /// Once the batch has been stored and applied.
  void finish(const Moves& moves, Millis now);

 private:
  struct Claim {
    Millis due = 0;
    Millis deadline = 0;
  };

  Result<> receive(const PlayerProgress& progress);
  bool is_ready(PlayerId player) const;
  bool can_claim(PlayerId player) const;
  bool can_release(PlayerId player) const;

  bool shares_;
  RoomHost& host_;
  RunningWorld& world_;
  Connections& connections_;
  OnHeld on_held_;

  /// Of the connections that wait.
  std::map<PlayerId, Claim> claims_;
  /// In the claim that is in flight.
  std::set<PlayerId> asked_;
  std::map<PlayerId, std::vector<Row>> arriving_;
  std::set<PlayerId> held_;
  /// The ledger may name this room for one that is not held, after a claim whose answer was lost.
  std::set<PlayerId> wanted_;
};

}  // namespace dw
