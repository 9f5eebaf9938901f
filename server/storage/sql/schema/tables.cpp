#include "storage/sql/schema/tables.h"

namespace dw {
namespace {

constexpr auto kTables = std::to_array<Table>({
    {"rooms", "id, epoch, revision, document, content, shared", "1", 1, {{5, "world, is_public"}}},
    {"room_state", "room, key, value", "1", 4},
    {"players", "room, id, token_hash, document, journey"},
    {"draft_revisions", "revision, hash, saved_at_ms, author, note", "1", 1, {{5, "world"}}},
    {"draft_documents", "revision, document", "1", 1, {{5, "world"}}},
    {"parts", "hash, document"},
    {"playtests", "room, revision, title, published_at_ms", "rowid", 1, {{5, "world"}}},
    {"room_settings", "room, name, capacity, locked, created_at_ms", "1", 1, {{5, "needs_account, allows_voice"}}},
    {"invitations", "room, id, name, code_hash, created_at_ms, expires_at_ms", "1", 1, {{3, "maker"}}},
    {"sanctions", "room, player, name, muted, banned, address_hash"},
    {"creator_keys", "id, name, key_hash, created_at_ms", "1", 1, {{5, "world"}}},
    {"file_history",
     "creator, author, folder, pull, is_pull, earlier_pull, base, document",
     "rowid",
     3,
     {{5, "world"}}},
    {"model_files", "hash, file, name", "rowid", 3, {{5, "world"}}},
    {"worlds", "key, id, description, listed, needs_account, created_at_ms", "1", 5},
    {"world_blobs", "hash, world", "1", 5},
    {"releases",
     "world, number, revision, document, content, name, title, room, author, made_at_ms, is_rollback, previous", "1",
     5},
    {"release_failures", "room, number, reason", "1", 5},
    {"tokens", "hash, identity, created_at_ms", "1", 5},
    {"progress", "identity, world, room, player, held, wanted", "1", 5},
    {"progress_rows", "identity, world, key, value", "1", 5},
    {"boards", "world, board, version, scored_at_ms", "1", 5},
    {"scores", "identity, world, board, standing, at_ms, entry", "1", 5},
    {"erasures", "room, player, identity", "1", 5},
    {"notices", "room, player, reason", "1", 5},
    {"audit_log", "at_ms, scope, role, who, action, subject, detail", "rowid", 5},
    {"accounts", "identity, name, name_key, tag, password_hash, created_at_ms", "1", 5},
    {"account_salt", "id, salt", "1", 5},
    {"recovery_codes", "code_hash, identity", "1", 5},
    {"provider_links", "identity, issuer, subject", "1", 5},
    {"known_addresses", "identity, address_hash, at_ms", "identity, address_hash", 5},
    {"bans", "identity, name, reason, made_by, made_at_ms, until_ms, room, address_hash", "1", 5},
    {"moderators", "identity, since_ms", "1", 5},
    {"visitors", "identity, world, first_day, session_began_ms, seen_ms", "1", 5},
    {"play_days", "world, day, players, new_players, sessions, played_ms, returned, returned_in_week, script_errors",
     "1", 5},
    {"session_lengths", "world, day, class, sessions", "1", 5},
    {"script_errors", "world, day, script, line, message, times, last_at_ms", "1", 5},
    {"avatars", "identity, world, hash, bytes, importer, cooked, file", "1", 5},
    {"avatar_parts", "identity, world, hash, data", "1", 5},
    {"removed_avatars", "hash, at_ms", "1", 5},
    {"blocks", "identity, blocked, name, holds, changed_at_ms", "identity, blocked", 5},
    {"reports", "id, identity, reporter, room, player, name, reason, note, chat, made_at_ms", "1", 5},
});

}  // namespace

std::vector<Table> lasting_tables(size_t schema) {
  std::vector<Table> tables(kTables.begin(), kTables.end());
  std::erase_if(tables, [=](const Table& table) { return schema < table.first_schema; });
  for (Table& table : tables) {
    if (table.added && schema < table.added->schema) table.added.reset();
  }
  return tables;
}

}  // namespace dw
