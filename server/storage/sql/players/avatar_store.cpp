#include "storage/sql/players/avatar_store.h"

#include "storage/sql/notices.h"

namespace dw {
namespace {

template <class Value>
Result<Value> found(Result<std::optional<Value>> row) {
  if (row && !*row) return fail(ErrorCode::NotFound, "there is no such avatar; it was replaced, or removed");
  return std::move(row).transform([](std::optional<Value> value) { return *std::move(value); });
}

}  // namespace

Result<> AvatarStore::put(const Identity& identity, const WorldKey& world, ByteView file, const FittedAvatar& fitted,
                          uint64_t space) {
  uint64_t bytes = file.size() + fitted.cooked.size();
  for (const Bytes& part : fitted.parts) bytes += part.size();
  DW_TRY(sql_.check_space());
  return sql_.transact([&]() -> Result<> {
    DW_TRY(erase(identity, world));
    if (*DW_TRY(sql_.first("SELECT CAST(coalesce(sum(bytes), 0) AS BIGINT) FROM avatars", {}, number_column)) + bytes >
        space)
      return fail(ErrorCode::Limit, "this site has no space for more avatars");
    DW_TRY(sql_.run(
        "INSERT INTO avatars (identity, world, hash, bytes, importer, cooked, file) VALUES (?, ?, ?, ?, ?, ?, ?)",
        {identity, world, sha256(file), bytes, fitted.version, ByteView(fitted.cooked), file}));
    return put_parts(identity, world, fitted);
  });
}

Result<> AvatarStore::put_parts(const Identity& identity, const WorldKey& world, const FittedAvatar& fitted) {
  DW_TRY(sql_.run("DELETE FROM avatar_parts WHERE identity = ? AND world = ?", {identity, world}));
  for (const Bytes& part : fitted.parts) {
    DW_TRY(sql_.run("INSERT INTO avatar_parts (identity, world, hash, data) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                    {identity, world, sha256(part), ByteView(part)}));
  }
  return {};
}

Result<> AvatarStore::erase(const Identity& identity, const WorldKey& world) {
  return sql_.transact([&]() -> Result<> {
    DW_TRY(put_parts(identity, world, {}));
    return sql_.run("DELETE FROM avatars WHERE identity = ? AND world = ?", {identity, world});
  });
}

Result<std::map<Identity, Digest>> AvatarStore::worn_in(std::string_view room, std::span<const Identity> identities) {
  std::map<Identity, Digest> worn;
  DW_TRY(sql_.run_in(
      "SELECT identity, hash FROM avatars WHERE world = (SELECT world FROM rooms WHERE id = ?) AND identity IN", {room},
      identities, [&](const SqlRow& row) { worn[row.digest(0)] = row.digest(1); }));
  return worn;
}

Result<Bytes> AvatarStore::read_file(const Digest& file) {
  return found(sql_.first("SELECT file FROM avatars WHERE hash = ? LIMIT 1", {file}, bytes_column));
}

Result<FittedAvatar> AvatarStore::read_fitted(const Digest& file) {
  return found(sql_.first("SELECT importer, cooked FROM avatars WHERE hash = ? LIMIT 1", {file},
                          [](const SqlRow& row) { return FittedAvatar{row.digest(0), to_bytes(row.bytes(1))}; }));
}

Result<Bytes> AvatarStore::read_part(const Digest& part) {
  return found(sql_.first("SELECT data FROM avatar_parts WHERE hash = ? LIMIT 1", {part}, bytes_column));
}

Result<bool> AvatarStore::has_part(const Digest& part) {
  return sql_.finds("SELECT 1 FROM avatar_parts WHERE hash = ? LIMIT 1", {part});
}

Result<std::vector<std::pair<Identity, WorldKey>>> AvatarStore::owners_of(const Digest& file) {
  return sql_.rows("SELECT identity, world FROM avatars WHERE hash = ?", {file},
                   [](const SqlRow& row) { return std::pair(row.digest(0), row.text(1)); });
}

Result<> AvatarStore::refit(const Digest& file, const FittedAvatar& fitted) {
  return sql_.transact([&]() -> Result<> {
    for (const auto& [identity, world] : DW_TRY(owners_of(file))) DW_TRY(put_parts(identity, world, fitted));
    return sql_.run("UPDATE avatars SET importer = ?, cooked = ? WHERE hash = ?",
                    {fitted.version, ByteView(fitted.cooked), file});
  });
}

Result<> AvatarStore::remove(const Digest& file, int64_t now_ms) {
  return sql_.transact([&]() -> Result<> {
    for (const auto& [identity, world] : DW_TRY(owners_of(file))) {
      DW_TRY(erase(identity, world));
      DW_TRY(Notices(sql_).post_about(identity));
    }
    DW_TRY(sql_.run(
        "INSERT INTO removed_avatars (hash, at_ms) VALUES (?1, ?2) ON CONFLICT (hash) DO UPDATE SET at_ms = ?2",
        {file, sql_time(now_ms)}));
    return sql_.run(
        "DELETE FROM removed_avatars WHERE hash NOT IN (SELECT hash FROM removed_avatars ORDER BY at_ms DESC LIMIT ?)",
        {uint64_t{kMaxRemovedAvatars}});
  });
}

Result<bool> AvatarStore::was_removed(const Digest& file) {
  return sql_.finds("SELECT 1 FROM removed_avatars WHERE hash = ?", {file});
}

Result<std::set<Digest>> AvatarStore::removed_since(int64_t time_ms) {
  return std::set(std::from_range, DW_TRY(sql_.rows("SELECT hash FROM removed_avatars WHERE at_ms >= ?",
                                                    {sql_time(time_ms)}, digest_column)));
}

}  // namespace dw
