#pragma once

#include <set>

#include "storage/sql/sql.h"
#include "storage/stores.h"

namespace dw {

/// Who a player is on the site: the SHA-256 of the first token that it was given. So a guest takes no row but its
/// journeys, whose `token_hash` this is.
using Identity = Digest;

/// What is left on a journey whose player has deleted it.
inline constexpr Identity kErasedIdentity{};
/// Of one identity. With one more, the oldest goes.
inline constexpr size_t kMaxTokens = 256;

struct TokenHolder {
  Digest token_hash;
  Identity identity;
  bool has_account = false;
  bool is_moderator = false;
};

/// Which token stands for whom. A guest's first token stands for itself, until the guest has an account.
class Identities {
 public:
  explicit Identities(Sql& sql) : sql_(sql) {}

  /// Those that are valid, in the same order.
  Result<std::vector<TokenHolder>> resolve(std::span<const Digest> token_hashes);
  Result<std::optional<TokenHolder>> first_known(std::span<const std::string> tokens);
  Result<std::optional<Identity>> of_player(std::string_view room, PlayerId player);

  Result<> add_token(const Digest& token_hash, const Identity& identity, int64_t now_ms);
  Result<> revoke_token(const Digest& token_hash);
  Result<> revoke_tokens(const Identity& identity);

  /// Makes a guest's journey another player's, if that journey is all that the guest has, and says so. A browser
  /// may have been a guest of its own in each room.
  Result<bool> adopt(std::string_view room, const TokenHolder& guest, const TokenHolder& heir);

  /// Journey::is_stranger, of one who is not in the room.
  Result<> note_invited(std::string_view room, const PlayerRecord& player);

  /// From every room, on every server.
  Result<> send_away(const Identity& identity, std::string_view reason);

  /// All that the site has of the player. Each room's own rows go once that room has heard.
  Result<> erase(const Identity& identity);
  /// HouseRules::erased.
  Result<std::set<PlayerId>> erased_in(std::string_view room);
  Result<std::vector<std::string>> rooms_with_erasures();
  /// In the commit in which the room forgets the player. It removes what the room has written meanwhile.
  Result<> finish_erasure(std::string_view room, PlayerId player);

 private:
  Result<> erase_play(const Identity& identity);

  Sql& sql_;
};

}  // namespace dw
