#pragma once

#include <set>

#include "hosting/oversight/analytics.h"
#include "hosting/releases/release_follower.h"
#include "hosting/rooms/board_cache.h"
#include "hosting/rooms/hosted_room.h"
#include "storage/sql/directory.h"

namespace dw {

/// The first world's two rooms, which are never unloaded for being idle.
inline bool is_standing(std::string_view room) { return room == kDefaultRoom || room == kDevelopmentRoom; }

/// Past this, a returning player whose journey needs an earlier revision is told to try again.
inline constexpr size_t kMaxWaitingChores = 256;
/// SQLite has one writer, but PostgreSQL syncs commits that overlap together.
inline constexpr size_t kSharedCommitThreads = 4;

struct RoomLimits {
  uint32_t capacity = RoomSettings{}.capacity;
  Millis unload_after_ms = 10'000;
};

/// The rooms that this server runs, each loaded when it is asked for. Any thread may call it except a room's.
class Rooms {
 public:
  /// `membership` is null for a server that has its storage to itself.
  Rooms(const Stores& stores, Library& library, RoomLimits limits, Membership* membership);
  /// Shuts every room down, and waits until all are settled.
  ~Rooms();

  /// Whether summon() has anything to do. This never blocks.
  bool needs_summons(std::string_view id) const;
  /// Gives the other server that holds the room, or else runs it here. If it cannot run, find() says why.
  Result<std::optional<Server>> summon(std::string_view id);

  /// The pointer stays good as long as this lives. ErrorCode::NotFound if it is unknown or not founded yet, and
  /// ErrorCode::Unavailable if it is not running here. This never blocks.
  Result<HostedRoom*> find(std::string_view id) const;
  /// Each that has ever been opened, loaded or not.
  std::vector<HostedRoom*> hosted() const;
  /// Null unless it runs here now. Unlike find(), this does not keep it loaded.
  HostedRoom* find_loaded(std::string_view id) const;
  /// The ids of those that run on any server. This may block.
  Result<std::set<std::string>> loaded() const;
  const RoomLimits& limits() const { return limits_; }
  RoomThread& least_loaded_thread() { return threads_.least_loaded(); }
  RoomThread& least_loaded_voice_thread() { return voice_threads_.least_loaded(); }
  /// It holds every document that the room has run.
  Archive& archive_of(std::string_view id) const;
  BoardCache& boards() { return boards_; }

  /// Whether it could not be opened, for a reason that will not pass, or is a development room that is new.
  bool is_broken(std::string_view id) const;
  /// Runs a new or broken room on this revision. Its stored players are kept, and so is its story, unless it is to
  /// `restart`.
  Result<Operation> found(std::string_view id, const Belonging& belonging, const Revision& revision,
                          bool restart = false);

  /// After anything that HouseRules holds was stored.
  Result<> refresh_rules(std::string_view id);
  /// As ReleaseFollower::advance().
  Result<bool> follow_release(std::string_view id);
  /// Deletes it from storage, and sends its players away.
  Result<> remove(std::string_view id);
  /// So that it goes to a lightly loaded server when it is next wanted.
  Result<> release_if_unloaded(std::string_view id, const Lease& lease);

 private:
  struct Slot {
    /// Null until it is first opened.
    std::unique_ptr<HostedRoom> room;
    /// Why it is not running, when it is not.
    Error trouble{ErrorCode::Unavailable, std::string(kRoomIsOpening)};
    bool is_broken = false;
  };

  struct Claim {
    StoredRoom stored;
    std::shared_ptr<const Lease> lease;
  };

  Result<bool> is_of_a_world(std::string_view development_room) const;
  Result<> wake(std::string_view id);
  Result<> resume(const RoomEntry& entry);
  Result<> mend(const RoomEntry& entry, const Error& trouble);
  Result<Operation> salvage_onto(const RoomEntry& entry, const Revision& revision, bool restart);
  Result<Claim> claim(std::string_view id);
  Result<HouseRules> read_rules(const RoomEntry& entry);
  /// Everything short of starting it.
  Result<HostedRoom::Opened> open(const RoomEntry& entry, const SharedWorld& world, Claim claim);
  void start(std::string_view id, HostedRoom::Opened opened, const std::optional<Operation>& founding);
  /// It may have run here before it was deleted.
  std::unexpected<Error> note_unknown(std::string_view id);
  void set_trouble(std::string_view id, Error trouble, bool lasts);

  Stores stores_;
  Library& library_;
  RoomLimits limits_;
  Membership* membership_;
  Analytics analytics_{stores_.sql};
  BoardCache boards_{stores_.sql};
  ReleaseFollower follower_{stores_, library_};
  /// Before the rooms, whose sockets and timers belong to its loops.
  RoomThreads threads_{1};
  RoomThreads voice_threads_{2};
  /// A room's is held while it is opened, founded, removed or let go, or its rules are read.
  NamedLocks changing_;
  mutable std::mutex mutex_;
  std::map<std::string, Slot, std::less<>> slots_;
  /// Last, so that they have stopped before the rooms that their jobs answer are gone. A room has at most a commit,
  /// a recall and a claim waiting.
  WorkQueue disk_{membership_ ? kSharedCommitThreads : 1, 3 * kMaxRooms};
  WorkQueue chores_{1, kMaxWaitingChores};
};

}  // namespace dw
