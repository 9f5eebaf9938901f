#pragma once

#include "storage/sql/sql.h"

namespace dw {

inline constexpr size_t kMaxCreatorKeys = 256;

struct CreatorKey {
  std::string id;
  /// The creator's.
  std::string name;
  Digest key_hash;
  int64_t created_at_ms = 0;
  /// The key of the one world that it opens.
  std::string world{};

  bool operator==(const CreatorKey&) const = default;
};

/// The keys that the owner has issued for one world. Only their hashes are kept.
class CreatorKeys {
 public:
  CreatorKeys(Sql& sql, std::string world) : sql_(sql), world_(std::move(world)) {}

  /// ErrorCode::Limit if there are kMaxCreatorKeys, and ErrorCode::Conflict if one has that name.
  Result<> add(const CreatorKey& key);
  /// Of any world.
  Result<std::optional<CreatorKey>> find(const Digest& key_hash);
  /// Newest first.
  Result<std::vector<CreatorKey>> list();
  /// The invitations that were made with it go too.
  Result<> revoke(std::string_view id);

 private:
  Sql& sql_;
  std::string world_;
};

}  // namespace dw
