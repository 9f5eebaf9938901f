#pragma once

#include <map>
#include <ranges>
#include <set>
#include <tuple>

#include "simulation/state/rows.h"

namespace dw {

/// Of one room, dormant ones included. A transaction that would add one more is refused.
inline constexpr size_t kMaxRows = 1'000'000;

struct RowOrder {
  using is_transparent = void;
  bool operator()(RowId one, RowId other) const { return one < other; }
};

template <class Value>
struct Revised {
  Value value;
  RowRevision revision = 0;

  bool operator==(const Revised&) const = default;
};

template <class Value>
using RowTable = std::map<RowKey, Revised<Value>, RowOrder>;

/// A room's rows, or those of them that a client has been sent. Only a Transaction decides a change.
class State {
 public:
  template <class Value>
  const RowTable<Value>& all() const {
    return std::get<RowTable<Value>>(tables_);
  }

  /// Null if there is none.
  template <class Value>
  const Value* find(RowId id) const {
    const auto found = all<Value>().find(id);
    return found == all<Value>().end() ? nullptr : &found->second.value;
  }

  template <class Value>
  RowRevision revision_of(RowId id) const {
    const auto found = all<Value>().find(id);
    return found == all<Value>().end() ? 0 : found->second.revision;
  }

  /// One player's own rows of a kind.
  template <class Value>
  auto owned_by(PlayerId player) const {
    return std::ranges::subrange(all<Value>().lower_bound(of_player(player)),
                                 all<Value>().lower_bound(of_player(after(player))));
  }

  /// The rows of a kind that have this player and this object, whatever their names.
  template <class Value>
  auto owned_by(RowId owner) const {
    // No name is as high, since each is UTF-8.
    return std::ranges::subrange(all<Value>().lower_bound(RowId{owner.player, owner.object}),
                                 all<Value>().lower_bound(RowId{owner.player, owner.object, "\xFF"}));
  }

  /// Each player who holds any, with the id of each item that is not stackable.
  const std::set<std::pair<PlayerId, std::string>>& held_items() const { return held_items_; }

  auto items_held_by(PlayerId player) const {
    return std::ranges::subrange(held_items_.lower_bound({player, ""}), held_items_.lower_bound({after(player), ""})) |
           std::views::values;
  }

  /// Of the latest change.
  RowRevision revision() const { return revision_; }
  void set_revision(RowRevision revision) { revision_ = revision; }
  size_t size() const;

  /// Writes or erases the row, and gives the one that would undo that.
  Row apply(Row row);

  /// In the order of their kinds and keys, at most `limit` of the rows that come after `cursor`. With a `reader`, only
  /// those that it may see.
  std::vector<Row> list(const Row* cursor = nullptr, size_t limit = SIZE_MAX,
                        std::optional<PlayerId> reader = {}) const;

  bool operator==(const State&) const = default;

 private:
  template <class... Values>
  static std::tuple<RowTable<Values>...> tables_for(std::variant<Values...>);

  static PlayerId after(PlayerId player) {
    return PlayerId{std::max(std::to_underlying(player), std::to_underlying(player) + 1)};
  }

  decltype(tables_for(RowValue())) tables_;
  std::set<std::pair<PlayerId, std::string>> held_items_;
  RowRevision revision_ = 0;
};

}  // namespace dw
