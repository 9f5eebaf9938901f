#pragma once

#include "storage/sql/players/identities.h"
#include "storage/sql/sql.h"

namespace dw {

inline constexpr size_t kMaxModerators = 256;

struct Moderator {
  Identity identity;
  /// The account's.
  std::string name;
  int64_t since_ms = 0;
};

/// The accounts that may kick, mute and ban anywhere on the site.
class Moderators {
 public:
  explicit Moderators(Sql& sql) : sql_(sql) {}

  /// ErrorCode::Conflict if it is one already, or is banned. ErrorCode::Limit if there are kMaxModerators.
  Result<> add(const Moderator& moderator);
  Result<bool> contains(const Identity& identity);
  /// Newest first.
  Result<std::vector<Moderator>> list();
  /// Gives who it was. ErrorCode::NotFound if it was none.
  Result<Moderator> remove(const Identity& identity);

 private:
  Sql& sql_;
};

}  // namespace dw
