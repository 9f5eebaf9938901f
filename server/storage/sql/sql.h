#pragma once

#include <atomic>
#include <functional>
#include <initializer_list>
#include <variant>

#include "core/check.h"
#include "core/error.h"
#include "core/hash.h"
#include "core/ids.h"
#include "core/text.h"

namespace dw {

using SqlValue = std::variant<uint64_t, std::string_view, ByteView, Digest>;

/// The current row of a query, none of whose columns is NULL. What it gives is valid until the next row.
class SqlRow {
 public:
  virtual ~SqlRow() = default;

  virtual SqlValue value(int column) const = 0;
  virtual uint64_t number(int column) const = 0;
  virtual ByteView bytes(int column) const = 0;

  std::string text(int column) const { return std::string(as_text(bytes(column))); }
  int64_t time(int column) const { return static_cast<int64_t>(number(column)); }
  PlayerId player(int column) const { return static_cast<PlayerId>(number(column)); }
  Digest digest(int column) const;
};

/// "(?,?,?)" for three.
std::string placeholders(size_t count);

/// SQLite or PostgreSQL. The stores keep to the SQL that both speak. Any thread may call it.
class Sql {
 public:
  using OnRow = std::function<void(const SqlRow&)>;
  using Work = std::function<Result<>()>;

  virtual ~Sql() = default;

  /// One statement, with a value for each "?" or "?N". One that writes belongs in transact().
  virtual Result<> execute(std::string_view sql, std::span<const SqlValue> values, const OnRow& on_row) = 0;
  /// All that this thread does in `work`, durably, or none. Only ErrorCode::Ambiguous leaves open which. Inside
  /// another transaction, it is part of that one.
  virtual Result<> transact(const Work& work) = 0;
  /// All that this thread reads in `work` is of one moment.
  virtual Result<> read_consistently(const Work& work) = 0;

  /// Raised by Notices, so that a server with a database to itself need not ask for what it has not posted.
  std::atomic<bool> may_have_notices = true;

  /// Fails if its disk is known to be full.
  virtual Result<> check_space() const { return {}; }

  Result<> run(std::string_view sql, std::initializer_list<SqlValue> values = {}, const OnRow& on_row = {}) {
    return execute(sql, values, on_row);
  }

  template <class Read, class Row = std::invoke_result_t<Read, const SqlRow&>>
  Result<std::vector<Row>> rows(std::string_view sql, std::initializer_list<SqlValue> values, Read read) {
    std::vector<Row> found;
    DW_TRY(run(sql, values, [&](const SqlRow& row) { found.push_back(read(row)); }));
    return found;
  }

  template <class Read, class Row = std::invoke_result_t<Read, const SqlRow&>>
  Result<std::optional<Row>> first(std::string_view sql, std::initializer_list<SqlValue> values, Read read) {
    std::vector<Row> found = DW_TRY(rows(sql, values, read));
    return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
  }

  /// For a statement that ends in "IN", or has `tail` after that list. It does nothing for an empty list.
  template <class List>
  Result<> run_in(std::string_view sql, std::initializer_list<SqlValue> values, const List& list, const OnRow& on_row,
                  std::string_view tail = {}) {
    std::vector<SqlValue> all(values);
    all.insert(all.end(), list.begin(), list.end());
    return list.empty() ? Result<>() : execute(concat(sql, ' ', placeholders(list.size()), ' ', tail), all, on_row);
  }

  /// Whether it gives a row.
  Result<bool> finds(std::string_view sql, std::initializer_list<SqlValue> values = {});
  /// The same of a statement that writes, in a transaction.
  Result<bool> write(std::string_view sql, std::initializer_list<SqlValue> values = {});
  /// "INSERT INTO `into` VALUES … `tail`" for rows of `columns` values each, in few statements.
  Result<> insert_rows(std::string_view into, size_t columns, std::span<const SqlValue> values,
                       std::string_view tail = {});
};

inline Digest digest_column(const SqlRow& row) { return row.digest(0); }
inline std::string text_column(const SqlRow& row) { return row.text(0); }
inline uint64_t number_column(const SqlRow& row) { return row.number(0); }
inline Bytes bytes_column(const SqlRow& row) { return to_bytes(row.bytes(0)); }

inline SqlValue sql_time(int64_t unix_ms) { return static_cast<uint64_t>(unix_ms); }
inline SqlValue sql_player(PlayerId player) { return uint64_t{std::to_underlying(player)}; }
inline SqlValue sql_flag(bool flag) { return uint64_t{flag}; }

/// The refusal of stored data that has a later format than this program's.
std::unexpected<Error> from_the_future(std::string_view what, uint64_t format, uint64_t latest_known);

}  // namespace dw
