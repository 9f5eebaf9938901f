#pragma once

#include <atomic>
#include <future>

#include "authoring/previews.h"
#include "hosting/cluster/cluster_upkeep.h"
#include "hosting/publishing.h"
#include "hosting/rooms/room_access.h"

namespace dw {

/// What the development room would make of a revision, as things stand.
struct Verdict {
  /// The rule that it breaks, if it is incompatible.
  std::optional<std::string> refusal;
  /// Null while the room is not running.
  std::shared_ptr<const ContentDiff> changes;
};

/// Adds what to do about it, if that is the cause.
Error explain_full_archive(Error error);

/// Everything that a server runs, apart from its port: the draft, the compiled worlds and the rooms.
class Site {
 public:
  /// `membership` is null for a server that has its storage to itself.
  Site(Stores stores, RoomLimits limits, ImporterSettings importer, Membership* membership);

  /// The document that the site was seeded with; nothing while it is empty.
  Result<std::optional<Digest>> seed_hash() const;
  /// Makes this world the draft and the default room.
  Result<> seed(const WorldFile& file);

  /// Applies exactly this saved draft to the development room, which the first apply starts.
  /// `done` gets the operation as it began; the room's status follows it from there.
  void apply(uint64_t base_revision, const Digest& base_hash, ApplyPolicy policy, Done<Operation> done);
  /// The same of any revision, once it has been retained.
  void offer(const Revision& revision, ApplyPolicy policy, const Done<Operation>& done);
  /// Judges exactly this saved draft, and stores nothing. No player hears of it.
  void check(uint64_t base_revision, const Digest& base_hash, Done<Verdict> done);
  /// Applies the current draft and waits, unless the development room has been started before.
  Result<> start_development();

  /// Begins to open those that are this server's alone, and waits a moment for them. A large world goes on opening.
  void open_standing_rooms();

  /// Whoever waits on a room then gives up.
  void begin_stopping() { is_stopping_ = true; }
  bool is_stopping() const { return is_stopping_; }

  /// Fails while this server should be sent no players. This may block.
  Result<> check_ready();

  const Stores& stores() const { return stores_; }
  Library& library() { return library_; }
  Membership* membership() { return membership_; }
  Rooms& rooms() { return rooms_; }
  RoomAccess& room_access() { return room_access_; }
  Publishing& publishing() { return publishing_; }
  Previews& previews() { return previews_; }
  Drafting& drafting() { return drafting_; }

 private:
  // Each uses those above it.
  Stores stores_;
  Membership* membership_;
  Library library_;
  Rooms rooms_;
  RoomAccess room_access_{stores_, rooms_};
  Publishing publishing_{stores_, library_};
  Previews previews_{stores_.previews, library_};
  Drafting drafting_{stores_, library_};
  std::optional<ClusterUpkeep> cluster_upkeep_;
  std::vector<std::future<void>> openings_;
  std::atomic<bool> is_stopping_ = false;
  /// Two first applies must not both found the room.
  std::mutex offering_mutex_;
};

}  // namespace dw
