#pragma once

#include "authoring/library.h"
#include "base/event_loop.h"
#include "base/work_queue.h"
#include "room/room.h"
#include "storage/stores.h"

namespace dw {

class Analytics;

struct RoomServices {
  Ledger& ledger;
  Library& library;
  /// Holds every document that the room has run.
  Archive& archive;
  /// For commits, recalls and claims.
  WorkQueue& disk;
  /// For compiling earlier revisions, and freeing them.
  WorkQueue& chores;
  /// Null unless the room is public.
  Analytics* analytics = nullptr;
  WorldKey world{};
};

/// What a room has done off its own thread. Each job is asked for on the room's loop, and answered there.
class RoomJobs {
 public:
  RoomJobs(std::string room, std::string label, const RoomServices& services, EventLoop& loop)
      : room_(std::move(room)), label_(std::move(label)), services_(services), loop_(loop) {}

  void commit(Commit commit, Done<> done);
  void recall(std::vector<Digest> token_hashes, Done<std::vector<Recalled>> done);
  void claim_progress(std::vector<PlayerId> players, Done<std::vector<PlayerProgress>> done);
  void load_revision(const Digest& document, Done<SharedWorld> done);
  /// Lets go of a world elsewhere, since freeing a large one takes milliseconds.
  void retire(SharedWorld world);
  /// The jobs under way will not be answered.
  void disown() { ++generation_; }

  /// On the calling thread, which must not be the room's.
  Result<PlayerReport> find_player(PlayerId player);

 private:
  /// `failure` begins the log's line if it fails.
  template <class Value>
  Done<Value> on_loop(std::string failure, Done<Value> done);

  std::string room_;
  std::string label_;
  RoomServices services_;
  EventLoop& loop_;
  uint64_t generation_ = 0;
};

}  // namespace dw
