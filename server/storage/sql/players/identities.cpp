#include "storage/sql/players/identities.h"

#include <map>

#include "base/wall_clock.h"
#include "simulation/saves/journey.h"
#include "storage/sql/notices.h"
#include "storage/sql/players/board_store.h"
#include "storage/sql/schema/tables.h"

namespace dw {
namespace {

Result<std::set<Digest>> find_among(Sql& sql, std::string_view select, const std::set<Digest>& among) {
  std::set<Digest> found;
  DW_TRY(sql.run_in(select, {}, among, [&](const SqlRow& row) { found.insert(row.digest(0)); }));
  return found;
}

}  // namespace

Result<std::vector<TokenHolder>> Identities::resolve(std::span<const Digest> token_hashes) {
  std::map<Digest, Identity> issued;
  DW_TRY(sql_.run_in("SELECT hash, identity FROM tokens WHERE hash IN", {}, token_hashes,
                     [&](const SqlRow& row) { issued[row.digest(0)] = row.digest(1); }));
  std::set<Digest> firsts;
  std::set<Identity> all;
  for (const Digest& hash : token_hashes) all.insert(issued.contains(hash) ? issued[hash] : *firsts.insert(hash).first);
  const std::set<Identity> accounts = DW_TRY(find_among(sql_, "SELECT identity FROM accounts WHERE identity IN", all));
  const std::set<Identity> moderators =
      DW_TRY(find_among(sql_, "SELECT identity FROM moderators WHERE identity IN", accounts));
  std::set<Identity> guests =
      DW_TRY(find_among(sql_, "SELECT DISTINCT token_hash FROM players WHERE token_hash IN", firsts));
  // Progress outlasts the rooms that it was made in.
  std::erase_if(firsts, [&](const Digest& hash) { return guests.contains(hash); });
  guests.merge(DW_TRY(find_among(sql_, "SELECT identity FROM progress WHERE identity IN", firsts)));

  std::vector<TokenHolder> holders;
  for (const Digest& hash : token_hashes) {
    if (issued.contains(hash)) {
      holders.push_back({hash, issued[hash], accounts.contains(issued[hash]), moderators.contains(issued[hash])});
    } else if (guests.contains(hash) && !accounts.contains(hash)) {
      holders.push_back({hash, hash});
    }
  }
  return holders;
}

Result<std::optional<TokenHolder>> Identities::first_known(std::span<const std::string> tokens) {
  std::vector<Digest> hashes;
  for (const std::string& token : tokens) hashes.push_back(sha256(token));
  const std::vector<TokenHolder> known = DW_TRY(resolve(hashes));
  return known.empty() ? std::nullopt : std::optional(known.front());
}

Result<std::optional<Identity>> Identities::of_player(std::string_view room, PlayerId player) {
  return sql_.first("SELECT token_hash FROM players WHERE room = ? AND id = ? AND token_hash <> ?",
                    {room, sql_player(player), kErasedIdentity}, digest_column);
}

Result<> Identities::add_token(const Digest& token_hash, const Identity& identity, int64_t now_ms) {
  return sql_.transact([&]() -> Result<> {
    DW_TRY(
        sql_.run("DELETE FROM tokens WHERE identity = ?1 AND hash NOT IN "
                 "(SELECT hash FROM tokens WHERE identity = ?1 ORDER BY created_at_ms DESC LIMIT ?2)",
                 {identity, uint64_t{kMaxTokens - 1}}));
    return sql_.run("INSERT INTO tokens VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                    {token_hash, identity, sql_time(now_ms)});
  });
}

Result<> Identities::revoke_token(const Digest& token_hash) {
  return sql_.transact([&] { return sql_.run("DELETE FROM tokens WHERE hash = ?", {token_hash}); });
}

Result<> Identities::revoke_tokens(const Identity& identity) {
  return sql_.transact([&] { return sql_.run("DELETE FROM tokens WHERE identity = ?", {identity}); });
}

Result<bool> Identities::adopt(std::string_view room, const TokenHolder& guest, const TokenHolder& heir) {
  if (guest.has_account || guest.identity != guest.token_hash || guest.identity == heir.identity) return false;
  bool is_adopted = false;
  DW_TRY(sql_.transact([&]() -> Result<> {
    is_adopted = DW_TRY(sql_.finds(
        "UPDATE players SET token_hash = ?3 WHERE room = ?1 AND token_hash = ?2 AND NOT EXISTS ("
        "SELECT 1 FROM players WHERE token_hash = ?2 AND room <> ?1 UNION ALL "
        "SELECT 1 FROM players WHERE token_hash = ?3 AND room = ?1 UNION ALL "
        "SELECT 1 FROM progress WHERE identity = ?2 UNION ALL SELECT 1 FROM tokens WHERE identity = ?2 UNION ALL "
        "SELECT 1 FROM blocks WHERE holds = 1 AND (identity = ?2 OR blocked = ?2) UNION ALL "
        "SELECT 1 FROM bans WHERE identity = ?2) RETURNING 1",
        {room, guest.identity, heir.identity}));
    // The guest's token would be a way into the account that signing out does not close.
    return is_adopted && !heir.has_account ? add_token(guest.token_hash, heir.identity, unix_time_ms()) : Result<>();
  }));
  return is_adopted;
}

Result<> Identities::note_invited(std::string_view room, const PlayerRecord& player) {
  Journey journey = DW_TRY(decode_journey(player.journey));
  journey.is_stranger = false;
  return sql_.transact([&] {
    return sql_.run("UPDATE players SET journey = ? WHERE room = ? AND id = ? AND journey = ?",
                    {ByteView(encode_journey(journey)), room, sql_player(player.id), ByteView(player.journey)});
  });
}

Result<> Identities::send_away(const Identity& identity, std::string_view reason) {
  return Notices(sql_).post_about(identity, reason);
}

Result<> Identities::erase(const Identity& identity) {
  return sql_.transact([&]() -> Result<> {
    DW_TRY(sql_.run(
        "INSERT INTO erasures SELECT room, id, token_hash FROM players WHERE token_hash = ? ON CONFLICT DO NOTHING",
        {identity}));
    DW_TRY(Notices(sql_).post_about(identity));
    // The row stays, so that its number is never another player's.
    DW_TRY(sql_.run("UPDATE players SET token_hash = ?, journey = ? WHERE token_hash = ?",
                    {kErasedIdentity, ByteView(encode_journey({})), identity}));
    DW_TRY(revoke_tokens(identity));
    return erase_play(identity);
  });
}

Result<> Identities::erase_play(const Identity& identity) {
  std::vector<std::string_view> tables(kPersonalTables.begin(), kPersonalTables.end());
  tables.insert(tables.end(), {"progress", "progress_rows"});
  for (const std::string_view table : tables)
    DW_TRY(sql_.run(concat("DELETE FROM ", table, " WHERE identity = ?"), {identity}));
  DW_TRY(sql_.run("DELETE FROM blocks WHERE blocked = ?", {identity}));
  BoardStore boards(sql_);
  DW_TRY(boards.remove(identity));
  return boards.finish();
}

Result<std::set<PlayerId>> Identities::erased_in(std::string_view room) {
  std::set<PlayerId> players;
  DW_TRY(sql_.run("SELECT player FROM erasures WHERE room = ?", {room},
                  [&](const SqlRow& row) { players.insert(row.player(0)); }));
  return players;
}

Result<std::vector<std::string>> Identities::rooms_with_erasures() {
  return sql_.rows("SELECT DISTINCT room FROM erasures", {}, text_column);
}

Result<> Identities::finish_erasure(std::string_view room, PlayerId player) {
  const SqlValue number = sql_player(player);
  DW_TRY(sql_.run("UPDATE players SET journey = ? WHERE room = ? AND id = ?",
                  {ByteView(encode_journey({})), room, number}));
  DW_TRY(sql_.run("UPDATE sanctions SET name = '' WHERE room = ? AND player = ?", {room, number}));
  const std::optional<Identity> identity = DW_TRY(sql_.first(
      "DELETE FROM erasures WHERE room = ? AND player = ? RETURNING identity", {room, number}, digest_column));
  return identity ? erase_play(*identity) : Result<>();
}

}  // namespace dw
