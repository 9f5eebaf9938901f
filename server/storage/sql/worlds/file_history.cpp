#include "storage/sql/worlds/file_history.h"

namespace dw {
namespace {

constexpr std::string_view kColumns = "creator, author, folder, pull, is_pull, earlier_pull, base, document";
constexpr std::string_view kIsInLine =
    "(pull = ? AND is_pull = 0 AND creator = ? AND author = ? AND (? = 0 OR folder = ?))";

std::string select_where(std::string_view condition) {
  return concat("SELECT rowid, ", kColumns, " FROM file_history WHERE world = ? AND ", condition,
                " ORDER BY rowid DESC LIMIT ?");
}

FileEvent read_event(const SqlRow& row) {
  return {.number = row.number(0),
          .keeper = {row.text(1), row.text(2), row.digest(3)},
          .pull = row.text(4),
          .is_pull = row.number(5) != 0,
          .earlier_pull = row.text(6),
          .base = row.digest(7),
          .document = row.digest(8)};
}

Result<std::vector<FileEvent>> select_by_line(Sql& sql, std::string_view world, std::string_view condition,
                                              const FileLine& line, uint64_t after, uint64_t limit) {
  const auto& [creator, author, folder] = line.keeper;
  return sql.rows(select_where(concat(condition, " AND rowid > ?")),
                  {world, line.pull, creator, author, sql_flag(line.is_in_one_folder), folder, after, limit},
                  read_event);
}

}  // namespace

Result<> FileHistory::add(const FileEvent& event) {
  const auto& [creator, author, folder] = event.keeper;
  return sql_.transact([&] {
    return sql_.run(concat("INSERT INTO file_history (", kColumns, ", world) VALUES ", placeholders(9)),
                    {creator, author, folder, event.pull, sql_flag(event.is_pull), event.earlier_pull, event.base,
                     event.document, world_});
  });
}

Result<std::optional<FileEvent>> FileHistory::find_pull(std::string_view id) {
  return sql_.first(select_where("pull = ? AND is_pull = 1"), {world_, id, uint64_t{1}}, read_event);
}

Result<std::optional<FileEvent>> FileHistory::latest() {
  return sql_.first(select_where("rowid > 0"), {world_, uint64_t{1}}, read_event);
}

Result<std::vector<FileEvent>> FileHistory::within(const FileLine& line, size_t limit) {
  return select_by_line(sql_, world_, kIsInLine, line, 0, limit);
}

Result<std::vector<FileEvent>> FileHistory::outside(const FileLine& line, uint64_t after, size_t limit) {
  return select_by_line(sql_, world_, concat("NOT ", kIsInLine), line, after, limit);
}

Result<Digest> FileHistory::first_file() {
  // Earlier releases saved a file as it was, under these notes.
  const std::optional<Digest> hash =
      DW_TRY(sql_.first("SELECT hash FROM draft_revisions WHERE world = ? AND (revision = 1 OR note IN "
                        "('Seeded from the world file', 'Applied from a world file')) ORDER BY revision DESC LIMIT 1",
                        {world_}, digest_column));
  if (!hash) return fail(ErrorCode::NotFound, "no draft has been saved");
  return *hash;
}

}  // namespace dw
