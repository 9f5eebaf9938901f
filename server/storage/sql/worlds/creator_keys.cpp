#include "storage/sql/worlds/creator_keys.h"

#include <algorithm>

namespace dw {
namespace {

constexpr std::string_view kSelectKey = "SELECT id, name, key_hash, created_at_ms, world FROM creator_keys ";

CreatorKey read_key(const SqlRow& row) { return {row.text(0), row.text(1), row.digest(2), row.time(3), row.text(4)}; }

}  // namespace

Result<> CreatorKeys::add(const CreatorKey& key) {
  return sql_.transact([&]() -> Result<> {
    const std::vector<CreatorKey> keys = DW_TRY(list());
    if (std::ranges::contains(keys, to_lower(key.name), [](const CreatorKey& other) { return to_lower(other.name); })) {
      return fail(ErrorCode::Conflict, quote(key.name), " has a key already; revoke that one, or choose another name");
    }
    if (keys.size() >= kMaxCreatorKeys) {
      return fail(ErrorCode::Limit, "a world has at most ", kMaxCreatorKeys, " creators' keys; revoke one first");
    }
    return sql_.run("INSERT INTO creator_keys VALUES (?, ?, ?, ?, ?)",
                    {key.id, key.name, key.key_hash, sql_time(key.created_at_ms), world_});
  });
}

Result<std::optional<CreatorKey>> CreatorKeys::find(const Digest& key_hash) {
  return sql_.first(concat(kSelectKey, "WHERE key_hash = ?"), {key_hash}, read_key);
}

Result<std::vector<CreatorKey>> CreatorKeys::list() {
  return sql_.rows(concat(kSelectKey, "WHERE world = ? ORDER BY created_at_ms DESC, id"), {world_}, read_key);
}

Result<> CreatorKeys::revoke(std::string_view id) {
  return sql_.transact([&]() -> Result<> {
    if (!DW_TRY(sql_.finds("DELETE FROM creator_keys WHERE id = ? AND world = ? RETURNING 1", {id, world_}))) {
      return fail(ErrorCode::NotFound, "there is no key ", quote(id));
    }
    return sql_.run("DELETE FROM invitations WHERE maker = ?", {id});
  });
}

}  // namespace dw
