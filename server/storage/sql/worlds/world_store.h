#pragma once

#include "storage/sql/sql.h"
#include "storage/stores.h"

namespace dw {

inline constexpr size_t kMaxWorlds = 256;

struct WorldOptions {
  std::string description{};
  /// On the front page.
  bool is_listed = false;
  /// Its public rooms keep guests out.
  bool needs_account = false;
  bool operator==(const WorldOptions&) const = default;
};

struct WorldEntry {
  WorldKey key;
  /// Its address. It never changes.
  std::string id;
  WorldOptions options{};
  int64_t created_at_ms = 0;
};

/// A site's worlds.
class WorldStore {
 public:
  explicit WorldStore(Sql& sql) : sql_(sql) {}

  /// ErrorCode::Conflict if its id or key is taken.
  Result<> add(const WorldEntry& world);
  // ErrorCode::NotFound if there is none.
  Result<WorldEntry> find(std::string_view id);
  Result<WorldEntry> find_by_key(const WorldKey& key);
  /// Oldest first.
  Result<std::vector<WorldEntry>> list();
  Result<> set_options(const WorldKey& key, const WorldOptions& options);
  /// On a site from before there were worlds, makes the default room public, and those that were made from it.
  Result<> mark_first_public_rooms();

 private:
  Sql& sql_;
};

}  // namespace dw
