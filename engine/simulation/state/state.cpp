#include "simulation/state/state.h"

namespace dw {

size_t State::size() const {
  return std::apply([](const auto&... tables) { return (tables.rows.size() + ...); }, tables_);
}

Row State::apply(Row row) {
  revision_ = std::max(revision_, row.revision);
  const auto write = [&]<class Value>(Value& value) {
    auto& [rows, held] = std::get<Table<Value>>(tables_);
    Row undo{row.key, value, 0, true};
    if (auto before = rows.extract(row.key)) {
      if constexpr (requires { value.holder; }) held.erase({before.mapped().value.holder, row.key.object});
      undo = {std::move(before.key()), std::move(before.mapped().value), before.mapped().revision};
    }
    if (row.is_erased) return undo;
    if constexpr (requires { value.holder; }) {
      if (value.holder != PlayerId{}) held.emplace(value.holder, row.key.object);
    }
    rows.emplace(std::move(row.key), Revised<Value>{std::move(value), row.revision});
    return undo;
  };
  return std::visit(write, row.value);
}

std::vector<Row> State::list(const Row* cursor, size_t limit, std::optional<PlayerId> reader) const {
  std::vector<Row> listed;
  const auto add = [&]<class Value>(const Table<Value>& table) {
    const size_t kind = RowValue(Value()).index();
    if ((cursor && kind < cursor->value.index()) || (reader && Value::kReaders == Readers::Nobody)) return;
    const bool is_own = reader && Value::kReaders == Readers::Owner;
    auto [next, end] = is_own ? owned_by<Value>(*reader) : std::ranges::subrange(table.rows.begin(), table.rows.end());
    if (cursor && kind == cursor->value.index()) next = table.rows.upper_bound(cursor->key);
    for (; next != end && listed.size() < limit; ++next)
      listed.push_back({next->first, next->second.value, next->second.revision});
  };
  std::apply([&](const auto&... tables) { (add(tables), ...); }, tables_);
  return listed;
}

}  // namespace dw
