#pragma once

#include <map>

#include "room/room.h"
#include "simulation/revision_plan.h"

namespace dw {

/// One revision on its way in: who takes part, and how far it has come.
class Barrier {
 public:
  enum class Stage {
    /// Participants download and stage it, while play goes on.
    Preparing,
    /// Stepping has stopped, and pending intents are being committed.
    Draining,
    /// The new head is being written. Nothing but that write's failure can stop it now.
    Committing,
  };

  Barrier(uint64_t id, RoomHead head, RevisionPlan plan, ApplyPolicy policy, Millis deadline)
      : id_(id), head_(head), plan_(std::move(plan)), policy_(policy), deadline_(deadline) {}

  uint64_t id() const { return id_; }
  const RoomHead& head() const { return head_; }
  const RevisionPlan& plan() const { return plan_; }
  const ApplyPolicy& policy() const { return policy_; }
  Millis deadline() const { return deadline_; }
  Stage stage() const { return stage_; }
  void enter(Stage stage) { stage_ = stage; }

  /// From here on it also allows what `other` does, short of a restart. `deadline` counts if it is the earlier.
  void relax(const ApplyPolicy& other, Millis deadline) {
    policy_.stragglers_catch_up |= other.stragglers_catch_up;
    policy_.move_aside |= other.move_aside;
    deadline_ = std::min(deadline_, deadline);
  }

  /// Each participant's connection, and whether it is ready.
  const std::map<ConnectionId, bool>& participants() const { return participants_; }
  bool includes(ConnectionId connection) const { return participants_.contains(connection); }
  bool awaits(ConnectionId connection) const { return includes(connection) && !participants_.at(connection); }
  bool all_ready() const { return ready_ == participants_.size(); }

  void enlist(ConnectionId connection) { participants_[connection] = false; }
  void excuse(ConnectionId connection) {
    if (const auto node = participants_.extract(connection); node && node.mapped()) --ready_;
  }
  void excuse_awaited() {
    std::erase_if(participants_, [](const auto& entry) { return !entry.second; });
  }
  /// For a participant that is awaited.
  void mark_ready(ConnectionId connection) {
    participants_[connection] = true;
    ++ready_;
  }

  Operation report(OperationState state = OperationState::Preparing) const {
    return {.id = id_,
            .head = head_,
            .state = state,
            .ready = ready_,
            .participants = static_cast<uint32_t>(participants_.size()),
            .changes = plan_.changes()};
  }

 private:
  uint64_t id_;
  RoomHead head_;
  RevisionPlan plan_;
  ApplyPolicy policy_;
  Millis deadline_;
  Stage stage_ = Stage::Preparing;
  std::map<ConnectionId, bool> participants_;
  uint32_t ready_ = 0;
};

}  // namespace dw
