#include "hosting/oversight/room_alias.h"

namespace dw {
namespace {

/// No room's id begins so.
constexpr std::string_view kAliasPrefix = "alias-";
constexpr size_t kAliasDigits = 20;

}  // namespace

std::string room_alias(std::string_view room) {
  return concat(kAliasPrefix, sha256(room).hex().substr(0, kAliasDigits));
}

Result<std::string> resolve_room_alias(Sql& sql, std::string_view alias) {
  if (!alias.starts_with(kAliasPrefix)) return std::string(alias);
  for (const std::string& room : DW_TRY(sql.rows("SELECT id FROM rooms", {}, text_column))) {
    if (room_alias(room) == alias) return room;
  }
  return fail(ErrorCode::NotFound, "there is no such room; it may have been deleted");
}

}  // namespace dw
