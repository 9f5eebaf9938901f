#pragma once

#include "storage/sql/players/identities.h"
#include "storage/sql/sql.h"

namespace dw {

/// That hold at once.
inline constexpr size_t kMaxBans = 4096;
inline constexpr size_t kMaxBanReasonBytes = 200;

/// Keeps one identity out of every room of the site.
struct Ban {
  Identity identity;
  /// The traveler's, when it was made.
  std::string name;
  /// For the player. May be empty.
  std::string reason;
  /// The moderator's name. Empty for the owner.
  std::string made_by;
  int64_t made_at_ms = 0;
  /// Zero is for good.
  int64_t until_ms = 0;
  /// Where the player was, and what that room kept of their address. All zero for none.
  std::string room;
  Digest address_hash;

  bool operator==(const Ban&) const = default;
};

/// "until 2027-01-31 18:05 UTC", rounded up, or "for good".
std::string ban_term(const Ban& ban);
/// What the player is told.
std::string ban_notice(const Ban& ban);
/// The same, cut to what a socket's close can carry.
std::string short_ban_notice(const Ban& ban);

/// A ban that has ended is as if it had been lifted.
class Bans {
 public:
  explicit Bans(Sql& sql) : sql_(sql) {}

  /// Replaces the player's earlier one, and forgets those that have ended. ErrorCode::Limit if kMaxBans hold.
  Result<> add(const Ban& ban);
  Result<std::optional<Ban>> find(const Identity& identity, int64_t now_ms);
  /// Newest first.
  Result<std::vector<Ban>> list(int64_t now_ms);
  /// Gives what it was. ErrorCode::NotFound if none holds.
  Result<Ban> lift(const Identity& identity, int64_t now_ms);

 private:
  Sql& sql_;
};

/// The short notice, if a ban holds now.
Result<std::optional<std::string>> find_ban(Sql& sql, const Identity& identity);

}  // namespace dw
