#pragma once

#include "room/commits/absent_owners.h"
#include "room/commits/progress_keeper.h"
#include "room/commits/state_writer.h"
#include "room/replication/state_feed.h"
#include "room/running_world.h"
#include "room/sessions/journeys.h"

namespace dw {

/// Durable first, announced second.
///
/// Intents, triggers, scripts, new sessions and returning items are decided in batches, each in one transaction. Its
/// changes are applied, and anyone hears of them, only once the ledger has them. What arrives meanwhile forms the next
/// batch.
class Committer {
 public:
  Committer(RoomHost& host, RunningWorld& world, Connections& connections, Journeys& journeys, StateFeed& feed,
            AbsentOwners& absent_owners, ProgressKeeper& progress, StateWriter writer)
      : host_(host),
        world_(world),
        connections_(connections),
        journeys_(journeys),
        feed_(feed),
        absent_owners_(absent_owners),
        progress_(progress),
        writer_(writer) {}

  void open_session(SessionRequestId request, const Newcomer& newcomer);
  void handle(Connection& connection, const Intent& intent);
  /// As HouseRules::erased.
  void forget(const std::set<PlayerId>& players) { erased_.insert(players.begin(), players.end()); }
  /// Stores positions with the next batch.
  void save_soon() { save_at_ = 0; }

  void commit_if_due(Millis now);
  std::optional<Millis> next_wake() const;
  /// Only while is_drained().
  void commit_fork(const Simulation& fork, std::span<const Row> migrated, const RoomHead& head, bool is_restart);
  void finish(const Result<>& outcome, Millis now);

  /// After one last save, it stores nothing that nobody has asked for.
  void stop() { is_stopping_ = true; }
  bool is_stopping() const { return is_stopping_; }
  /// RoomHealth::latched.
  const std::optional<std::string>& latched() const { return latched_; }
  /// Fails once it is stopping or latched.
  Result<> check_open() const;

  bool is_in_flight() const { return in_flight_.has_value(); }
  bool is_drained() const { return !in_flight_ && intents_.empty() && !progress_.has_arrivals(); }
  /// Room::is_settled().
  bool is_settled() const;

 private:
  /// A commit, and what to say or undo when it ends.
  struct Batch {
    Changes changes;
    Simulation::Settled settled;
    std::vector<std::pair<ConnectionId, Receipt>> receipts;
    std::map<PlayerId, std::vector<IntentId>> receipts_before;
    std::vector<ConnectionId> refused;
    std::vector<std::pair<SessionRequestId, PlayerId>> sessions;
    std::vector<PlayerId> players;
    ProgressKeeper::Moves moves;
    std::vector<PlayerId> forgotten;
  };

  bool has_unsaved() const {
    return journeys_.has_unsaved() || writer_.is_behind(simulation_) || progress_.has_unused();
  }
  bool can_forget(PlayerId player) const;
  bool acts_unasked() const { return !in_flight_ && !latched_ && !is_stopping_ && !world_.resumed; }
  std::optional<Millis> next_save() const;
  std::optional<Millis> next_settling() const;
  /// Nothing unless a crowd's changes are being left to gather.
  std::optional<Millis> pause_end() const;
  Batch decide(bool is_save, Millis now);
  Receipt decide(Transaction& change, Batch& batch, Connection& connection, const Intent& intent);
  void add_sessions(Batch& batch);
  void remember_whereabouts();
  void submit(Commit commit, Batch batch);
  void announce(const Batch& batch, Millis now);
  void obey(const Order& order, Millis now);
  void undo(Batch& batch, const Error& error, Millis now);
  void report_storage(bool works);

  RoomHost& host_;
  RunningWorld& world_;
  Simulation& simulation_ = world_.simulation;
  Connections& connections_;
  Journeys& journeys_;
  StateFeed& feed_;
  AbsentOwners& absent_owners_;
  ProgressKeeper& progress_;
  StateWriter writer_;

  std::vector<std::pair<ConnectionId, Intent>> intents_;
  std::vector<std::pair<SessionRequestId, Newcomer>> newcomers_;
  std::set<PlayerId> erased_;
  std::optional<Batch> in_flight_;
  /// Positions and returning items are not stored before this.
  Millis save_at_ = 0;
  Millis settle_at_ = 0;
  std::optional<Millis> paused_until_;
  /// In a row.
  size_t failures_ = 0;
  std::optional<std::string> latched_;
  bool is_stopping_ = false;
  bool has_tried_last_save_ = false;
};

}  // namespace dw
