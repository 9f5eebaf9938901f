#include "storage/sql/worlds/preview_store.h"

namespace dw {
namespace {

constexpr std::string_view kSelectLive =
    "SELECT id, hash, expires_at_ms, world FROM previews WHERE expires_at_ms > ? AND ";

Preview read_preview(const SqlRow& row) { return {row.text(0), row.digest(1), row.time(2), row.text(3)}; }

}  // namespace

Result<> PreviewStore::add(const Preview& preview, std::string_view document, std::span<const Digest> parts,
                           int64_t now_ms) {
  std::vector<SqlValue> values;
  for (const Digest& part : parts) values.insert(values.end(), {preview.id, part});
  return sql_.transact([&]() -> Result<> {
    DW_TRY(sql_.run("INSERT INTO previews (id, hash, expires_at_ms, document, world) VALUES (?, ?, ?, ?, ?)",
                    {preview.id, preview.hash, sql_time(preview.expires_at_ms), document, preview.world}));
    DW_TRY(sql_.insert_rows("preview_parts", 2, values, "ON CONFLICT DO NOTHING"));
    return sql_.run(
        "DELETE FROM previews WHERE expires_at_ms <= ?1 OR "
        "(world = ?2 AND id NOT IN (SELECT id FROM previews WHERE world = ?2 ORDER BY rowid DESC LIMIT ?3))",
        {sql_time(now_ms), preview.world, uint64_t{kMaxPreviews}});
  });
}

Result<std::optional<Preview>> PreviewStore::find(std::string_view id, int64_t now_ms) {
  return sql_.first(concat(kSelectLive, "id = ?"), {sql_time(now_ms), id}, read_preview);
}

Result<std::optional<Preview>> PreviewStore::find_with_part(const Digest& part, int64_t now_ms) {
  return sql_.first(concat(kSelectLive, "id IN (SELECT preview FROM preview_parts WHERE preview_parts.hash = ?)"),
                    {sql_time(now_ms), part}, read_preview);
}

Result<std::string> PreviewStore::read_document(const Preview& preview) {
  std::optional<std::string> document =
      DW_TRY(sql_.first("SELECT document FROM previews WHERE id = ?", {preview.id}, text_column));
  if (!document) return fail(ErrorCode::NotFound, "the preview has expired");
  return *std::move(document);
}

}  // namespace dw
