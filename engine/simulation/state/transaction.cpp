#include "simulation/state/transaction.h"

#include "core/check.h"

namespace dw {

void Transaction::write(Row row) {
  // Nothing else may change the state meanwhile.
  DW_CHECK(state_.revision() == first_revision_ + written_.size());
  undo_.push_back(state_.apply(written_.emplace_back(std::move(row))));
}

void Transaction::undo_after(size_t count) {
  if (undo_.size() <= count) return;
  for (; undo_.size() > count; undo_.pop_back()) state_.apply(std::move(undo_.back()));
  written_.resize(count);
  state_.set_revision(first_revision_ + count);
}

Result<> Transaction::attempt(const std::function<Result<>()>& work) {
  const size_t writes = written_.size();
  const size_t events = events_.size();
  const size_t orders = orders_.size();
  const size_t allowed = std::max(kMaxRows, state_.size());
  Result<> outcome = work();
  if (outcome && state_.size() > allowed) outcome = fail(ErrorCode::Limit, "this room cannot remember anything more");
  if (!outcome) {
    undo_after(writes);
    events_.resize(events);
    orders_.resize(orders);
  }
  return outcome;
}

Changes Transaction::finish() && {
  Changes changes{.events = std::move(events_), .orders = std::move(orders_)};
  std::set<std::pair<size_t, RowId>> seen;
  for (const Row& row : written_ | std::views::reverse) {
    if (seen.emplace(row.value.index(), row.key).second) changes.rows.push_back(row);
  }
  std::ranges::reverse(changes.rows);
  undo_after(0);
  std::erase_if(changes.rows, [&](const Row& row) {
    return row.is_erased &&
           std::visit([&]<class Value>(const Value&) { return !state_.find<Value>(row.key); }, row.value);
  });
  return changes;
}

}  // namespace dw
