#include "storage/sql/worlds/sql_drafts.h"

namespace dw {
namespace {

/// The columns that read_stamp() takes. A query's own come after them.
constexpr std::string_view kSelectStamp = "SELECT revision, hash, saved_at_ms, author, note";

DraftStamp read_stamp(const SqlRow& row) {
  return {row.number(0), row.digest(1), row.time(2), row.text(3), row.text(4)};
}

Playtest read_playtest(const SqlRow& row) { return {row.text(5), row.text(6), row.time(7), read_stamp(row)}; }

}  // namespace

Result<Draft> SqlDrafts::latest() {
  std::optional<Draft> draft = DW_TRY(
      sql_.first(concat(kSelectStamp, ", document FROM draft_documents JOIN draft_revisions USING (world, revision) ",
                        "WHERE world = ? ORDER BY revision DESC LIMIT 1"),
                 {world_}, [](const SqlRow& row) { return Draft{read_stamp(row), row.text(5)}; }));
  if (!draft) return fail(ErrorCode::NotFound, "no draft has been saved");
  return *std::move(draft);
}

Result<> SqlDrafts::save(const Draft& draft) {
  const DraftStamp& stamp = draft.stamp;
  const auto moved_to = [](uint64_t revision) {
    return fail(ErrorCode::Conflict, "the draft is now at revision ", revision);
  };
  return sql_.transact([&]() -> Result<> {
    const std::vector<DraftStamp> newest = DW_TRY(history(1, kMaxRevision));
    const uint64_t current = newest.empty() ? 0 : newest.front().revision;
    if (stamp.revision != current + 1) return moved_to(current);
    const bool is_first =
        DW_TRY(sql_.finds("INSERT INTO draft_revisions VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING 1",
                          {stamp.revision, stamp.hash, sql_time(stamp.saved_at_ms), stamp.author, stamp.note, world_}));
    if (!is_first) return moved_to(stamp.revision);
    DW_TRY(sql_.run("DELETE FROM draft_documents WHERE world = ?", {world_}));
    return sql_.run("INSERT INTO draft_documents VALUES (?, ?, ?)", {stamp.revision, draft.document, world_});
  });
}

Result<std::vector<DraftStamp>> SqlDrafts::history(size_t limit, uint64_t before) {
  return sql_.rows(
      concat(kSelectStamp, " FROM draft_revisions WHERE world = ? AND revision < ? ORDER BY revision DESC LIMIT ?"),
      {world_, std::min(before, kMaxRevision), uint64_t{limit}}, read_stamp);
}

Result<> SqlDrafts::add_playtest(const Playtest& playtest, const RoomHead& head) {
  const uint64_t revision = playtest.source.revision;
  return sql_.transact([&]() -> Result<> {
    DW_TRY(ledger_.create_room(playtest.id, head, {world_}));
    const bool added =
        DW_TRY(sql_.finds("INSERT INTO playtests (room, revision, title, published_at_ms, world) VALUES (?, ?, ?, ?, "
                          "?) ON CONFLICT DO NOTHING RETURNING 1",
                          {playtest.id, revision, playtest.title, sql_time(playtest.published_at_ms), world_}));
    if (!added) return fail(ErrorCode::Conflict, "revision ", revision, " is published already");
    return {};
  });
}

Result<std::vector<Playtest>> SqlDrafts::list_playtests() {
  return sql_.rows(concat(kSelectStamp, ", room, title, published_at_ms FROM playtests ",
                          "JOIN draft_revisions USING (world, revision) WHERE world = ? ORDER BY playtests.rowid DESC"),
                   {world_}, read_playtest);
}

}  // namespace dw
