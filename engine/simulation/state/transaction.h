#pragma once

#include <functional>

#include "core/error.h"
#include "simulation/state/event.h"
#include "simulation/state/state.h"

namespace dw {

/// What a transaction has decided.
struct Changes {
  /// The last write to each.
  std::vector<Row> rows;
  /// In order.
  std::vector<AddressedEvent> events;
};

/// Decides changes by making them, and recording what it overwrites. When it ends the state is as it was, so nobody
/// sees them until they have been stored and are applied. It costs what it writes, however large the state is.
class Transaction {
 public:
  Transaction(State& state, Tick tick) : state_(state), tick_(tick), first_revision_(state.revision()) {}
  Transaction(const Transaction&) = delete;
  ~Transaction() { undo_after(0); }

  /// With all that has been written so far.
  const State& state() const { return state_; }
  Tick tick() const { return tick_; }
  /// That of the next write. No row has had it.
  RowRevision next_revision() const { return state_.revision() + 1; }

  template <class Value>
  void put(RowId id, Value value) {
    write({RowKey::from(id), std::move(value), next_revision()});
  }

  template <class Value>
  void erase(RowId id) {
    if (const Value* last = state_.find<Value>(id)) write({RowKey::from(id), *last, next_revision(), true});
  }

  void emit(Address to, Event event) { events_.push_back({std::move(to), std::move(event)}); }

  /// All that `work` writes and emits, or if it fails or passes kMaxRows, none of it.
  Result<> attempt(const std::function<Result<>()>& work);

  /// What each write so far has replaced. One that created its row has an erased one here.
  const std::vector<Row>& overwritten() const { return undo_; }

  Changes finish() &&;

 private:
  void write(Row row);
  void undo_after(size_t count);

  State& state_;
  Tick tick_;
  RowRevision first_revision_;
  /// Both have an entry for each write.
  std::vector<Row> written_;
  std::vector<Row> undo_;
  std::vector<AddressedEvent> events_;
};

}  // namespace dw
