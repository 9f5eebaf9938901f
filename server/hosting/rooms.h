#pragma once

#include "hosting/hosted_room.h"

namespace dw {

/// Each has at most one commit waiting, so this also bounds the disk's queue.
inline constexpr size_t kMaxRooms = 1024;
/// Past this, a returning player whose journey needs an earlier revision is told to try again.
inline constexpr size_t kMaxWaitingChores = 256;

struct RoomPlan {
  std::string id;
  /// Holds every document that the room has run.
  Archive* archive = nullptr;
  bool live_revisions = false;
  uint32_t capacity = 0;
  /// What to call it in public, if its id is a secret.
  std::string alias;
};

/// The rooms of this server. Any thread may ask; one at a time may declare or found.
class Rooms {
 public:
  Rooms(Ledger& ledger, Library& library) : ledger_(ledger), library_(library) {}
  /// Shuts every room down, and waits until all are settled.
  ~Rooms();

  /// Takes the room and runs it, if the ledger has it. If it cannot run, find() says why.
  void declare(const RoomPlan& plan);

  /// Declares a room that the ledger has, which costs nothing until it is woken. Any thread may.
  void declare_dormant(const RoomPlan& plan);
  bool is_dormant(std::string_view id) const;
  /// Runs the room if it is dormant, which may block. If it cannot run, it stays so, and find() says why.
  void wake(std::string_view id);

  /// Runs a declared room that is new, or that could not run, on this revision. Its stored players are kept, and so
  /// is its story, unless it is to `restart`.
  Result<Operation> found(std::string_view id, const Revision& revision, bool restart = false);

  /// The room lives as long as this does. ErrorCode::NotFound if it is unknown or not founded yet, and
  /// ErrorCode::Unavailable if it could not run.
  Result<HostedRoom*> find(std::string_view id) const;
  Result<RoomPlan> find_plan(std::string_view id) const;
  std::vector<HostedRoom*> running() const;

 private:
  struct Slot {
    RoomPlan plan;
    Result<std::unique_ptr<HostedRoom>> room;
    bool wakes_on_use = false;
  };

  Result<const Slot*> find_slot(std::string_view id) const;
  Result<std::unique_ptr<HostedRoom>> resume_or_explain(const RoomPlan& plan);
  Result<std::unique_ptr<HostedRoom>> resume(const RoomPlan& plan);
  Result<std::unique_ptr<HostedRoom>> open(const RoomPlan& plan, const SharedWorld& world, StoredRoom stored);
  void fill_slot(const RoomPlan& plan, Result<std::unique_ptr<HostedRoom>> room, bool wakes_on_use = false);

  Ledger& ledger_;
  Library& library_;
  std::mutex waking_mutex_;
  mutable std::mutex mutex_;
  std::map<std::string, Slot, std::less<>> slots_;
  /// Last, so that they have stopped before the rooms that their jobs answer are gone.
  WorkQueue disk_{1, kMaxRooms};
  WorkQueue chores_{1, kMaxWaitingChores};
};

}  // namespace dw
