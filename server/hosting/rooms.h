#pragma once

#include "hosting/hosted_room.h"

namespace dw {

/// Each has at most one commit waiting, so this also bounds the disk's queue.
inline constexpr size_t kMaxRooms = 1024;
/// Past this, a returning player whose journey needs an earlier revision is told to try again.
inline constexpr size_t kMaxWaitingChores = 256;

struct RoomLimits {
  uint32_t capacity = RoomSettings{}.capacity;
  /// For playtests.
  Millis unload_after_ms = 10'000;
};

struct RoomPlan {
  std::string id;
  /// Holds every document that the room has run.
  Archive* archive = nullptr;
  bool live_revisions = false;
  uint32_t capacity = 0;
  /// What to call it in public, if its id is a secret.
  std::string alias;
  /// With this, the room is loaded only once it is asked for, and unloaded after so long unused.
  std::optional<Millis> unload_after_ms;
};

/// The rooms of this server. Any thread may ask; one at a time may declare or found.
class Rooms {
 public:
  Rooms(Ledger& ledger, Library& library) : ledger_(ledger), library_(library) {}
  /// Shuts every room down, and waits until all are settled.
  ~Rooms();

  /// Takes the room and runs it, if the ledger has it. If it cannot run, find() says why. Any thread may declare one
  /// that loads on use, which the ledger must have.
  void declare(const RoomPlan& plan);

  /// Whether the room loads on use, and is not loaded.
  bool is_dormant(std::string_view id) const;
  /// Runs the room if it is dormant, which may block. If it cannot run, it stays so, and find() says why.
  void wake(std::string_view id);

  /// Runs a declared room that is new, or that could not run, on this revision. Its stored players are kept, and so
  /// is its story, unless it is to `restart`.
  Result<Operation> found(std::string_view id, const Revision& revision, bool restart = false);

  /// The pointer stays good as long as this lives. ErrorCode::NotFound if it is unknown or not founded yet, and
  /// ErrorCode::Unavailable if it could not run.
  Result<HostedRoom*> find(std::string_view id) const;
  Result<RoomPlan> find_plan(std::string_view id) const;
  /// Each that has ever been opened, loaded or not.
  std::vector<HostedRoom*> hosted() const;

 private:
  struct Slot {
    RoomPlan plan;
    /// Null until it is first opened.
    std::unique_ptr<HostedRoom> room;
    /// Why it is not running, when it is not.
    Error trouble;
  };

  Result<const Slot*> find_slot(std::string_view id) const;
  HostedRoom& host_for(const RoomPlan& plan);
  void resume_or_explain(const RoomPlan& plan);
  Result<> resume(const RoomPlan& plan);
  void set_trouble(const RoomPlan& plan, Error trouble);

  Ledger& ledger_;
  Library& library_;
  /// Before the rooms, whose sockets and timers belong to its loops.
  RoomThreads threads_;
  std::mutex waking_mutex_;
  mutable std::mutex mutex_;
  std::map<std::string, Slot, std::less<>> slots_;
  /// Last, so that they have stopped before the rooms that their jobs answer are gone.
  WorkQueue disk_{1, kMaxRooms};
  WorkQueue chores_{1, kMaxWaitingChores};
};

}  // namespace dw
