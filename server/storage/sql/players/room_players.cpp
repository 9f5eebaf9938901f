#include "storage/sql/players/room_players.h"

namespace dw {

Result<std::map<PlayerId, Identity>> identify_players(Sql& sql, std::string_view room,
                                                      std::span<const PlayerId> players) {
  std::vector<SqlValue> numbers;
  for (const PlayerId player : players) numbers.push_back(sql_player(player));
  std::map<PlayerId, Identity> identities;
  DW_TRY(sql.run_in("SELECT id, token_hash FROM players WHERE room = ? AND token_hash <> ? AND id IN",
                    {room, kErasedIdentity}, numbers,
                    [&](const SqlRow& row) { identities[row.player(0)] = row.digest(1); }));
  return identities;
}

}  // namespace dw
