#pragma once

#include "hosting/releases/dry_run.h"
#include "hosting/rooms/rooms.h"
#include "storage/sql/oversight/audit_log.h"

namespace dw {

struct ReleaseRequest {
  /// By default, the latest save.
  std::optional<uint64_t> revision;
  /// As Release::room.
  std::string room;
};

struct Rehearsal {
  Revision revision;
  /// What it would take the place of.
  Release current;
  DryRun run;
  /// Null if the current release cannot run.
  SharedWorld before;
};

/// How far a release has got.
struct Rollout {
  struct Failure {
    RoomEntry room;
    std::string reason;
  };

  uint64_t live = 0;
  uint64_t waiting = 0;
  /// Not loaded, so they follow when they open.
  uint64_t asleep = 0;
  std::vector<Failure> failures;
};

/// Makes one world's releases. The rooms follow them by themselves. Any thread may call it except a room's.
class Releasing {
 public:
  Releasing(const Stores& stores, Library& library, Rooms& rooms) : stores_(stores), library_(library), rooms_(rooms) {}

  ReleaseStore& store() { return store_; }

  Result<Rehearsal> rehearse(const ReleaseRequest& request);
  /// Unless it is forced, ErrorCode::Invalid if a script's migration would fail. `by` says who it is, for the audit
  /// log. Asking again for the newest release gives that one.
  Result<Release> release(const ReleaseRequest& request, bool is_forced, const AuditEntry& by);
  /// ErrorCode::Conflict unless `from` is the newest, and something came before it.
  Result<Release> roll_back(uint64_t from, const AuditEntry& by);
  Result<std::optional<Release>> find_way_back(const Release& newest);
  Result<Rollout> find_rollout(const Release& newest);

 private:
  Result<Revision> open(const ReleaseRequest& request);
  Result<std::vector<RoomEntry>> rooms_for(const std::string& room);
  Result<Release> newest();
  Result<> check_migrations(const ReleaseRequest& request, const Revision& revision);
  Result<Release> add(Release release, AuditEntry by);

  Stores stores_;
  Library& library_;
  Rooms& rooms_;
  ReleaseStore store_{stores_.sql, stores_.world};
};

}  // namespace dw
