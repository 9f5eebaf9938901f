#include "simulation/state/state.h"

namespace dw {

size_t State::size() const {
  return std::apply([](const auto&... tables) { return (tables.size() + ...); }, tables_);
}

Row State::apply(Row row) {
  revision_ = std::max(revision_, row.revision);
  const auto write = [&]<class Value>(Value& value) {
    auto& rows = std::get<RowTable<Value>>(tables_);
    const auto found = rows.lower_bound(row.key);
    const bool exists = found != rows.end() && found->first == row.key;
    if constexpr (std::same_as<Value, ItemState>) {
      const PlayerId before = exists ? found->second.value.holder : PlayerId{};
      if (before != PlayerId{}) held_items_.erase({before, row.key.object});
      if (!row.is_erased && value.holder != PlayerId{}) held_items_.emplace(value.holder, row.key.object);
    }
    if (!exists) {
      if (!row.is_erased) rows.emplace_hint(found, row.key, Revised<Value>{value, row.revision});
      return Row{std::move(row.key), std::move(value), 0, true};
    }
    Row undo{std::move(row.key), std::move(found->second.value), found->second.revision};
    if (row.is_erased) {
      rows.erase(found);
    } else {
      found->second = {std::move(value), row.revision};
    }
    return undo;
  };
  return std::visit(write, row.value);
}

std::vector<Row> State::list(const Row* cursor, size_t limit, std::optional<PlayerId> reader) const {
  std::vector<Row> listed;
  const auto add = [&]<class Value>(const RowTable<Value>& table) {
    const size_t kind = RowValue(Value()).index();
    if ((cursor && kind < cursor->value.index()) || (reader && Value::kReaders == Readers::Nobody)) return;
    const auto add_range = [&](auto next, auto end) {
      if (cursor && kind == cursor->value.index() && next != end && RowId(cursor->key) >= RowId(next->first)) {
        next = end == table.end() || RowId(cursor->key) < RowId(end->first) ? table.upper_bound(cursor->key) : end;
      }
      for (; next != end && listed.size() < limit; ++next)
        listed.push_back({next->first, next->second.value, next->second.revision});
    };
    if (!reader || Value::kReaders == Readers::Everyone) return add_range(table.begin(), table.end());
    for (const PlayerId owner : {PlayerId{}, *reader}) {
      const auto [first, end] = owned_by<Value>(owner);
      if (owner == *reader || Value::kReaders == Readers::OwnerOrEveryone) add_range(first, end);
    }
  };
  std::apply([&](const auto&... tables) { (add(tables), ...); }, tables_);
  return listed;
}

}  // namespace dw
