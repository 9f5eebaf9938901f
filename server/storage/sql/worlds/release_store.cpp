#include "storage/sql/worlds/release_store.h"

#include "storage/sql/notices.h"

namespace dw {
namespace {

constexpr std::string_view kSelectRelease =
    "SELECT number, revision, document, content, name, title, room, author, made_at_ms, is_rollback, previous "
    "FROM releases WHERE world = ? AND ";

Release read_release(const SqlRow& row) {
  return {row.number(0), {row.number(1), row.digest(2), row.digest(3)},
          row.text(4),   row.text(5),
          row.text(6),   row.text(7),
          row.time(8),   row.number(9) != 0,
          row.number(10)};
}

}  // namespace

Result<> ReleaseStore::add(const Release& release) {
  return sql_.transact([&]() -> Result<> {
    const bool is_added = DW_TRY(
        sql_.finds(concat("INSERT INTO releases VALUES ", placeholders(12), " ON CONFLICT DO NOTHING RETURNING 1"),
                   {world_, release.number, release.head.revision, release.head.document, release.head.content,
                    release.name, release.title, release.room, release.author, sql_time(release.made_at_ms),
                    sql_flag(release.is_rollback), release.previous}));
    if (!is_added) return fail(ErrorCode::Conflict, "someone else has just made a release; look at that first");
    return release.room.empty() ? Notices(sql_).post_to_world(world_) : Notices(sql_).post(release.room);
  });
}

Result<std::vector<Release>> ReleaseStore::list(size_t limit, uint64_t from) {
  return sql_.rows(concat(kSelectRelease, "number <= ? ORDER BY number DESC LIMIT ?"), {world_, from, uint64_t{limit}},
                   read_release);
}

Result<Release> ReleaseStore::due_in(std::string_view room) {
  const std::optional<Release> release = DW_TRY(
      sql_.first(concat(kSelectRelease, "room IN ('', ?) ORDER BY number DESC LIMIT 1"), {world_, room}, read_release));
  if (!release) return fail(ErrorCode::NotFound, "the world has no release");
  return *release;
}

Result<bool> ReleaseStore::has_document(const Digest& document) {
  return sql_.finds("SELECT 1 FROM releases WHERE world = ? AND document = ? LIMIT 1", {world_, document});
}

Result<> ReleaseStore::note_failure(std::string_view room, uint64_t number, std::string_view reason) {
  return sql_.transact([&] {
    return sql_.run(
        "INSERT INTO release_failures VALUES (?1, ?2, ?3) ON CONFLICT (room) DO UPDATE SET number = ?2, reason = ?3",
        {room, number, reason});
  });
}

Result<std::map<std::string, std::string>> ReleaseStore::failures_of(uint64_t number) {
  std::map<std::string, std::string> failures;
  DW_TRY(sql_.run("SELECT room, reason FROM release_failures JOIN rooms ON id = room WHERE world = ? AND number = ?",
                  {world_, number}, [&](const SqlRow& row) { failures[row.text(0)] = row.text(1); }));
  return failures;
}

}  // namespace dw
