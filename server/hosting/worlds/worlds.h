#pragma once

#include "hosting/worlds/hosted_world.h"
#include "storage/sql/worlds/world_store.h"

namespace dw {

inline constexpr size_t kMaxWorldIdBytes = 40;

/// Fails unless it can be a world's address.
Result<> check_world_id(std::string_view id);

/// A site's worlds. Any thread may call it except a room's. What it gives stays good as long as it lives.
class Worlds {
 public:
  Worlds(const Stores& stores, Library& library, Rooms& rooms) : stores_(stores), library_(library), rooms_(rooms) {}

  /// Of an empty site: makes this the draft and the default room of its first world.
  Result<> seed_first(const WorldFile& file);
  /// Before anything below. It makes a world of what a site has that was just seeded, or is from before it had several.
  Result<> open_first();

  /// This never blocks.
  HostedWorld& first() { return *first_; }
  // ErrorCode::NotFound if there is none.
  Result<HostedWorld*> find(std::string_view id);
  Result<HostedWorld*> find_by_key(const WorldKey& key);
  /// Oldest first.
  Result<std::vector<WorldEntry>> list() { return store_.list(); }
  WorldStore& store() { return store_; }
  /// Those that this server has been asked about. This never blocks.
  std::vector<HostedWorld*> opened();

  /// With this file as its draft and its first release.
  Result<HostedWorld*> add(const std::string& id, const WorldOptions& options, const WorldFile& file);

 private:
  HostedWorld* open(const WorldEntry& entry);
  Result<> adopt_first();
  Result<> grant_unowned_to_first();

  Stores stores_;
  Library& library_;
  Rooms& rooms_;
  WorldStore store_{stores_.sql};
  std::mutex adding_mutex_;
  std::mutex mutex_;
  std::map<WorldKey, HostedWorld> opened_;
  HostedWorld* first_ = nullptr;
};

}  // namespace dw
