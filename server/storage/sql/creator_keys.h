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

  bool operator==(const CreatorKey&) const = default;
};

/// The keys that the owner has issued. Only their hashes are kept.
class CreatorKeys {
 public:
  explicit CreatorKeys(Sql& sql) : sql_(sql) {}

  /// ErrorCode::Limit if there are kMaxCreatorKeys, and ErrorCode::Conflict if one has that name.
  Result<> add(const CreatorKey& key);
  Result<std::optional<CreatorKey>> find(const Digest& key_hash);
  /// Newest first.
  Result<std::vector<CreatorKey>> list();
  /// The invitations that were made with it go too.
  Result<> revoke(std::string_view id);

 private:
  Sql& sql_;
};

}  // namespace dw
