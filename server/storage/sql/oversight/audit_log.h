#pragma once

#include "storage/sql/sql.h"
#include "storage/stores.h"

namespace dw {

/// With one more, the oldest goes.
inline constexpr uint64_t kMaxAuditEntries = 1'000'000;

struct AuditEntry {
  /// Rises with each.
  uint64_t number = 0;
  int64_t at_ms = 0;
  /// Nothing for what concerns the whole site.
  std::optional<WorldKey> world;
  /// "owner", "creator" or "moderator", and the name of either of the last two.
  std::string role;
  std::string who;
  /// Such as "key.issue".
  std::string action;
  /// Neither ever holds a secret.
  std::string subject;
  std::string detail;
};

/// Who released, banned or issued what.
class AuditLog {
 public:
  explicit AuditLog(Sql& sql) : sql_(sql) {}

  Result<> add(const AuditEntry& entry);
  /// One world's, or all. Newest first, of those whose number is below `before`.
  Result<std::vector<AuditEntry>> list(const std::optional<WorldKey>& world, uint64_t before, size_t limit);

 private:
  Sql& sql_;
};

}  // namespace dw
