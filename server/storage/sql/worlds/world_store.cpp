#include "storage/sql/worlds/world_store.h"

#include "storage/sql/room_ids.h"

namespace dw {
namespace {

constexpr std::string_view kSelectWorld =
    "SELECT key, id, description, listed, needs_account, created_at_ms FROM worlds ";

WorldEntry read_world(const SqlRow& row) {
  return {row.text(0), row.text(1), {row.text(2), row.number(3) != 0, row.number(4) != 0}, row.time(5)};
}

Result<WorldEntry> find_where(Sql& sql, std::string_view condition, std::string_view name) {
  const std::optional<WorldEntry> world = DW_TRY(sql.first(concat(kSelectWorld, condition), {name}, read_world));
  if (!world) return fail(ErrorCode::NotFound, "there is no world ", quote(name));
  return *world;
}

}  // namespace

Result<> WorldStore::add(const WorldEntry& world) {
  return sql_.transact([&]() -> Result<> {
    const bool is_added =
        DW_TRY(sql_.finds("INSERT INTO worlds VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING 1",
                          {world.key, world.id, world.options.description, sql_flag(world.options.is_listed),
                           sql_flag(world.options.needs_account), sql_time(world.created_at_ms)}));
    if (!is_added) return fail(ErrorCode::Conflict, "there is a world ", quote(world.id), " already");
    return {};
  });
}

Result<WorldEntry> WorldStore::find(std::string_view id) { return find_where(sql_, "WHERE id = ?", id); }

Result<WorldEntry> WorldStore::find_by_key(const WorldKey& key) { return find_where(sql_, "WHERE key = ?", key); }

Result<std::vector<WorldEntry>> WorldStore::list() {
  return sql_.rows(concat(kSelectWorld, "ORDER BY created_at_ms, key"), {}, read_world);
}

Result<> WorldStore::set_options(const WorldKey& key, const WorldOptions& options) {
  return sql_.transact([&] {
    return sql_.run("UPDATE worlds SET description = ?, listed = ?, needs_account = ? WHERE key = ?",
                    {options.description, sql_flag(options.is_listed), sql_flag(options.needs_account), key});
  });
}

Result<> WorldStore::mark_first_public_rooms() {
  // What a room was made from was not recorded. Where a playtest of the same revision came first, it may have been
  // that, and so stays as it is.
  return sql_.transact([&] {
    return sql_.run(
        "UPDATE rooms SET is_public = 1 WHERE id = ?1 OR ("
        "(revision, document) IN (SELECT revision, document FROM rooms WHERE id = ?1) AND "
        "id IN (SELECT room FROM room_settings WHERE created_at_ms <> 0 AND NOT EXISTS ("
        "SELECT 1 FROM playtests WHERE playtests.revision = rooms.revision AND published_at_ms <= created_at_ms)))",
        {kDefaultRoom});
  });
}

}  // namespace dw
