#include "hosting/oversight/bans.h"

#include "base/wall_clock.h"
#include "hosting/rooms/hosted_room.h"

namespace dw {

Result<> check_not_banned(Sql& sql, const std::optional<Identity>& identity, std::string_view address) {
  Bans bans(sql);
  if (identity) {
    const std::optional<Ban> ban = DW_TRY(bans.find(*identity, unix_time_ms()));
    return ban ? fail(ErrorCode::Forbidden, ban_notice(*ban)) : Result<>();
  }
  // The developer's own machine.
  if (address.empty()) return {};

  std::optional<Ban> longest;
  for (const Ban& ban : DW_TRY(bans.list(unix_time_ms()))) {
    if (ban.address_hash != hash_address(ban.room, address)) continue;
    if (!longest || ban.until_ms == 0 || (longest->until_ms != 0 && ban.until_ms > longest->until_ms)) longest = ban;
  }
  if (!longest) return {};
  // This may be a neighbour, whom the reason does not concern.
  return fail(ErrorCode::Forbidden, "someone at your address is banned from this site ", ban_term(*longest),
              "; if you have an account, sign in");
}

}  // namespace dw
