#pragma once

#include "room/commits/committer.h"
#include "room/sessions/arrivals.h"
#include "simulation/revision.h"

namespace dw {

/// Brings a revision into a running room: prepare, fork, persist, announce.
class RevisionSwap {
 public:
  /// `seed` is for operation ids.
  RevisionSwap(RoomHost& host, RunningWorld& world, Connections& connections, Journeys& journeys, Arrivals& arrivals,
               Committer& committer, uint64_t seed)
      : host_(host),
        world_(world),
        connections_(connections),
        journeys_(journeys),
        arrivals_(arrivals),
        committer_(committer),
        random_(seed) {}

  /// Room::propose().
  Result<Operation> propose(uint64_t revision, std::shared_ptr<const Content> content, ApplyPolicy policy, Millis now);
  void handle(const Connection& connection, const Prepared& prepared, Millis now);
  /// It is no longer waited for, and follows on its own.
  void excuse(ConnectionId connection);
  bool awaits(ConnectionId connection) const { return pending_ && pending_->awaited.contains(connection); }
  void note_gone(const Connection& connection, Millis now);

  void advance(Millis now);
  std::optional<Millis> next_wake() const;
  /// The new head is being written. Nothing but that write's failure can stop it now.
  bool is_committing() const { return pending_ && pending_->fork; }
  void go_live(Millis now);
  /// Does nothing if no revision is on its way.
  void reject(Obstacle obstacle, std::string reason, Millis now);

  /// When stepping last stopped.
  Millis began_at() const { return began_at_; }

 private:
  struct Pending {
    uint64_t id = 0;
    RoomHead head;
    RevisionPlan plan;
    ApplyPolicy policy;
    Millis deadline = 0;
    /// Each participant is in one of these.
    std::set<ConnectionId> awaited{};
    std::set<ConnectionId> ready{};
    std::optional<Simulation> fork{};
    /// What scripts' migrations have written. The fork gets them once they are stored.
    std::vector<Row> migrated{};

    bool includes(ConnectionId connection) const { return awaited.contains(connection) || ready.contains(connection); }
    Operation report(OperationState state = OperationState::Preparing) const;
  };

  Result<Operation> repeat(const Content& content, ApplyPolicy policy, Millis deadline);
  void let_down(const Connection& connection, std::string_view how, Millis now);
  void commit_fork(Millis now);

  RoomHost& host_;
  RunningWorld& world_;
  Connections& connections_;
  Journeys& journeys_;
  Arrivals& arrivals_;
  Committer& committer_;
  Random random_;
  std::optional<Pending> pending_;
  Millis began_at_ = 0;
};

}  // namespace dw
