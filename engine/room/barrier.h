#pragma once

#include <map>

#include "room/room.h"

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

  Barrier(uint64_t id, uint64_t revision, std::shared_ptr<const Content> content, Millis deadline)
      : id_(id),
        head_{revision, content->document_hash, content->hash},
        content_(std::move(content)),
        deadline_(deadline) {}

  uint64_t id() const { return id_; }
  const RoomHead& head() const { return head_; }
  const std::shared_ptr<const Content>& content() const { return content_; }
  Millis deadline() const { return deadline_; }
  Stage stage() const { return stage_; }
  void enter(Stage stage) { stage_ = stage; }

  /// Each participant's connection, and whether it is ready.
  const std::map<ConnectionId, bool>& participants() const { return participants_; }
  bool includes(ConnectionId connection) const { return participants_.contains(connection); }
  bool awaits(ConnectionId connection) const { return includes(connection) && !participants_.at(connection); }
  bool all_ready() const { return ready_ == participants_.size(); }

  void enlist(ConnectionId connection) { participants_[connection] = false; }
  /// These two are for a participant that is awaited.
  void excuse(ConnectionId connection) { participants_.erase(connection); }
  void mark_ready(ConnectionId connection) {
    participants_[connection] = true;
    ++ready_;
  }

  Operation report(OperationState state = OperationState::Preparing, std::string reason = {}) const {
    return {id_, head_, state, std::move(reason), ready_, static_cast<uint32_t>(participants_.size())};
  }

 private:
  uint64_t id_;
  RoomHead head_;
  std::shared_ptr<const Content> content_;
  Millis deadline_;
  Stage stage_ = Stage::Preparing;
  std::map<ConnectionId, bool> participants_;
  uint32_t ready_ = 0;
};

}  // namespace dw
