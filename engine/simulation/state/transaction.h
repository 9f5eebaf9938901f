#pragma once

#include <cfloat>
#include <functional>
#include <string>

#include "components/roles/portal.h"
#include "core/error.h"
#include "core/ids.h"
#include "core/math.h"
#include "simulation/state/state.h"

namespace dw {

/// Something to show or play once. It is never stored.
struct Event {
  enum class Kind : uint8_t { Words, Hint, Sound, Burst };
  friend Kind last_of(Kind) { return Kind::Burst; }

  Kind kind = Kind::Words;
  /// The words, the sound's name, or the burst's keys as JSON.
  std::string text;
  /// Of a sound or a burst.
  Float3 position{0, 0, 0};

  bool operator==(const Event&) const = default;
};

/// Whom an event is for, among those who are in the world when it has been stored.
struct Address {
  /// Zero for anyone.
  PlayerId player{};
  /// Empty for any.
  std::string place{};
  Float3 center{0, 0, 0};
  /// Metres.
  float radius = FLT_MAX;

  static Address room() { return {}; }
  static Address only(PlayerId player) { return {.player = player}; }
  static Address all_in(std::string place) { return {.place = std::move(place)}; }
  static Address near(std::string place, const Float3& center, float radius) {
    return {{}, std::move(place), center, radius};
  }

  bool includes(PlayerId who, std::string_view their_place, Vec3 position) const {
    return (player == PlayerId{} || player == who) &&
           (place.empty() || (place == their_place && (position - Vec3(center)).Length() <= radius));
  }
};

struct AddressedEvent {
  Address to;
  Event event;
};

/// What is done to a traveler, which is no row, once the rows are stored.
struct Order {
  struct Push {
    /// In m/s.
    Float3 velocity;
  };
  /// Zero ends the one that it plays.
  struct Play {
    CueKey cue{};
  };
  /// Zero stands it up.
  struct Sit {
    BodyKey seat{};
  };
  /// Its journey cannot be brought up to date.
  struct TurnAway {
    std::string reason;
  };

  PlayerId player{};
  std::variant<Destination, Push, Play, Sit, TurnAway> what;
};

/// What a transaction has decided.
struct Changes {
  /// The last write to each, unless that erased one which this had made.
  std::vector<Row> rows;
  /// In order.
  std::vector<AddressedEvent> events;
  std::vector<Order> orders{};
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

  void order(Order order) { orders_.push_back(std::move(order)); }

  /// Unless it holds that already.
  template <class Value>
  void update(RowId id, Value value) {
    if (const Value* last = state_.find<Value>(id); !last || *last != value) put(id, std::move(value));
  }

  /// All that `work` writes and emits, or if it fails or passes kMaxRows, none of it.
  Result<> attempt(const std::function<Result<>()>& work);

  const std::vector<Row>& written() const { return written_; }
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
  std::vector<Order> orders_;
};

}  // namespace dw
