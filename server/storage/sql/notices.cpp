#include "storage/sql/notices.h"

namespace dw {

Result<> Notices::insert(std::string_view rows, std::initializer_list<SqlValue> values) {
  return sql_.transact([&] {
    // Inside, so that whoever sees it waits for the transaction.
    sql_.may_have_notices = true;
    return sql_.run(concat("INSERT INTO notices ", rows), values);
  });
}

Result<> Notices::post(std::string_view room) { return insert("VALUES (?, 0, '')", {room}); }

Result<> Notices::post_about(const Digest& identity, std::string_view reason) {
  return insert("SELECT room, id * ?, ? FROM players WHERE token_hash = ?",
                {sql_flag(!reason.empty()), reason, identity});
}

Result<> Notices::post_to_world(const WorldKey& world) {
  return insert("SELECT id, 0, '' FROM rooms WHERE world = ? AND is_public = 1", {world});
}

Result<std::vector<RoomNotice>> Notices::take(std::optional<std::string_view> server) {
  std::vector<RoomNotice> taken;
  if (!server && !sql_.may_have_notices.exchange(false)) return taken;
  // Nearly always there is none, which takes no write to find out.
  if (!DW_TRY(sql_.finds("SELECT 1 FROM notices LIMIT 1"))) return taken;
  const auto add = [&](const SqlRow& row) { taken.push_back({row.text(0), row.player(1), row.text(2)}); };
  DW_TRY(sql_.transact([&] {
    if (!server) return sql_.run("DELETE FROM notices RETURNING room, player, reason", {}, add);
    return sql_.run(
        "DELETE FROM notices WHERE NOT EXISTS (SELECT 1 FROM holdings JOIN servers ON id = server WHERE "
        "holdings.room = notices.room AND server <> ? AND expires_at > clock_timestamp()) RETURNING room, player, "
        "reason",
        {*server}, add);
  }));
  return taken;
}

}  // namespace dw
