#include "storage/sql/sql.h"

#include <algorithm>

namespace dw {
namespace {

constexpr size_t kMaxRowsInAStatement = 256;

std::string repeated(std::string_view item, size_t count) {
  std::string list(item);
  for (size_t i = 1; i < count; ++i) list += concat(',', item);
  return list;
}

}  // namespace

std::string placeholders(size_t count) { return concat('(', repeated("?", count), ')'); }

Digest SqlRow::digest(int column) const {
  const ByteView stored = bytes(column);
  Digest digest;
  std::copy_n(stored.begin(), std::min(stored.size(), digest.bytes.size()), digest.bytes.begin());
  return digest;
}

Result<bool> Sql::finds(std::string_view sql, std::initializer_list<SqlValue> values) {
  bool found = false;
  DW_TRY(run(sql, values, [&](const SqlRow&) { found = true; }));
  return found;
}

Result<bool> Sql::write(std::string_view sql, std::initializer_list<SqlValue> values) {
  bool found = false;
  DW_TRY(transact([&] { return run(sql, values, [&](const SqlRow&) { found = true; }); }));
  return found;
}

Result<> Sql::insert_rows(std::string_view into, size_t columns, std::span<const SqlValue> values,
                          std::string_view tail) {
  const std::string row = placeholders(columns);
  while (!values.empty()) {
    const size_t count = std::min(values.size() / columns, kMaxRowsInAStatement);
    DW_TRY(execute(concat("INSERT INTO ", into, " VALUES ", repeated(row, count), ' ', tail),
                   values.first(count * columns), {}));
    values = values.subspan(count * columns);
  }
  return {};
}

std::unexpected<Error> from_the_future(std::string_view what, uint64_t format, uint64_t latest_known) {
  return fail(ErrorCode::Incompatible, what, " has format ", format, ", from a newer Darkwind; this one reads up to ",
              "format ", latest_known, " and has left it untouched");
}

}  // namespace dw
