#include "storage/copy_site.h"

#include <algorithm>

#include "base/log.h"
#include "storage/sql/schema/tables.h"

namespace dw {
namespace {

/// One damaged file must not cost a site all its backups.
template <class File>
bool is_left_out(const Result<File>& file) {
  if (file || file.error().code != ErrorCode::Corrupt) return false;
  log_error(concat("left out of the copy: ", file.error().message));
  return true;
}

Result<> copy_all(AssetStore& from, AssetStore& to) {
  for (const Digest& hash : DW_TRY(from.list())) {
    if (const Result<Bytes> file = from.read(hash); !is_left_out(file)) DW_TRY(to.put(DW_TRY(file)));
  }
  return {};
}

Result<> copy_all(Archive& from, Archive& to) {
  constexpr size_t kMaxBatchBytes = size_t{8} << 20;
  std::vector<PackedDocument> batch;
  size_t bytes = 0;
  for (const Digest& hash : DW_TRY(from.list())) {
    Result<PackedDocument> document = from.read_packed(hash);
    if (is_left_out(document)) continue;
    bytes += batch.emplace_back(DW_TRY(std::move(document))).bytes.size();
    if (bytes < kMaxBatchBytes) continue;
    DW_TRY(to.put_packed(std::exchange(batch, {})));
    bytes = 0;
  }
  return to.put_packed(batch);
}

Result<> copy_table(const Table& table, Sql& from, Sql& to) {
  const std::string columns =
      table.added ? concat(table.columns, ", ", table.added->columns) : std::string(table.columns);
  const std::string into = concat(table.name, " (", columns, ')');
  std::vector<SqlValue> values(std::ranges::count(columns, ',') + 1);
  Result<> inserted;
  DW_TRY(
      from.run(concat("SELECT ", columns, " FROM ", table.name, " ORDER BY ", table.order), {}, [&](const SqlRow& row) {
        for (int column = 0; SqlValue& value : values) value = row.value(column++);
        if (inserted) inserted = to.insert_rows(into, values.size(), values);
      }));
  return inserted;
}

Result<bool> holds_a_site(Storage& storage) {
  return storage.sql().finds("SELECT 1 FROM rooms UNION ALL SELECT 1 FROM draft_revisions LIMIT 1");
}

Result<> copy_moment(Storage& from, Storage& to) {
  if (!DW_TRY(holds_a_site(from))) return fail(ErrorCode::NotFound, "there is no site to copy");
  // Whatever the tables name was durable before they named it, and is not pruned from under a copy.
  DW_TRY(copy_all(from.stores().assets, to.stores().assets));
  DW_TRY(copy_all(from.stores().published, to.stores().published));
  DW_TRY(copy_all(from.stores().development, to.stores().development));
  DW_TRY(copy_all(from.stores().saved, to.stores().saved));
  if (const std::optional<std::string> key = DW_TRY(from.find_editor_key())) DW_TRY(to.keep_editor_key(*key));
  return to.transact_patiently([&]() -> Result<> {
    for (const Table& table : DW_TRY(from.tables())) DW_TRY(copy_table(table, from.sql(), to.sql()));
    return {};
  });
}

}  // namespace

Result<> copy_site(Storage& from, Storage& to) {
  return to.exclusively([&]() -> Result<> {
    if (DW_TRY(holds_a_site(to))) return fail(ErrorCode::Conflict, "it holds a site already, which was left as it is");
    DW_TRY(from.sql().read_consistently([&] { return copy_moment(from, to); }));
    return to.gather_saved_documents();
  });
}

}  // namespace dw
