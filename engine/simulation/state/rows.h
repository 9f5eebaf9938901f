#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/time.h"
#include "simulation/motion/movement.h"
#include "simulation/state/script_rows.h"
#include "simulation/state/trade_rows.h"

namespace dw {

// All that players have made happen is rows. A row never asks whether the content still has what it is about: while
// that is gone the row lies dormant, and a revision changes none.
//
// The structs are stored by reflect/codec.h, so members and kinds are only ever added, at the end.

/// The room's, by the flag's name.
struct Flag {
  static constexpr Readers kReaders = Readers::Everyone;
  bool on = false;

  bool operator==(const Flag&) const = default;
};

/// A door's or a platform's: open, or running.
struct Switch {
  static constexpr Readers kReaders = Readers::Everyone;
  bool on = false;

  bool operator==(const Switch&) const = default;
};

/// A `once` that has happened: a trigger's, or by the interaction's id, an object's.
struct Spent {
  static constexpr Readers kReaders = Readers::Everyone;

  bool operator==(const Spent&) const = default;
};

/// A trigger's, while its `emptied` effects are owed.
struct Occupied {
  static constexpr Readers kReaders = Readers::Nobody;
  /// The last traveler who came to count.
  Cause cause;

  bool operator==(const Occupied&) const = default;
};

/// An item's.
struct ItemState {
  static constexpr Readers kReaders = Readers::Everyone;
  /// Zero while it lies in its place.
  PlayerId holder{};
  /// It is neither held nor in its place.
  bool used_up = false;
  /// The place in which its holder was given it. Empty if it was picked up.
  std::string given_in{};

  bool operator==(const ItemState&) const = default;
};

/// A player's. Others draw what it carries.
struct Loadout {
  static constexpr Readers kReaders = Readers::Everyone;
  /// Ids of items, the latest last.
  std::vector<std::string> equipped;

  bool operator==(const Loadout&) const = default;
};

/// Its id is the template's, a tab, and a number that the room never uses again. No authored id has a tab.
struct Spawned {
  static constexpr Readers kReaders = Readers::Everyone;
  std::string source;
  Float3 position{0, 0, 0};
  float yaw = 0;
  /// When it appeared, which is when its route begins.
  Tick tick = 0;
  /// It is dormant while its template is in another. Empty if that is unknown.
  std::string place{};
  /// For its script, as a JSON object, over the template's. Empty for none.
  std::string props{};

  bool operator==(const Spawned&) const = default;
  bool is_valid() const { return tick < kLastTick; }
};

/// A prop's: the last thing that anyone did to it.
struct Handling {
  static constexpr Readers kReaders = Readers::Everyone;
  std::string place;
  /// Zero once it is let go, from `from` with `velocity`.
  PlayerId holder{};
  Placement from{};
  Float3 velocity{0, 0, 0};

  bool operator==(const Handling&) const = default;
};

/// A player's. Clients need only Track::listener, which in a crowd changes far less often.
struct Conversation {
  static constexpr Readers kReaders = Readers::Nobody;
  std::string npc;
  /// Metres from the NPC at which it ends.
  float range = 0;

  bool operator==(const Conversation&) const = default;
};

/// The room's, under a name that sorts as they will run.
struct Scheduled {
  static constexpr Readers kReaders = Readers::Nobody;
  Tick due = 0;
  /// Effect::source.
  std::string effect;
  Cause cause;

  bool operator==(const Scheduled&) const = default;
};

/// A player's, by the item's id: it left the satchel while the player was away, who has yet to hear of that.
struct Forfeit {
  static constexpr Readers kReaders = Readers::Owner;
  /// As ItemState::given_in.
  std::string given_in;

  bool operator==(const Forfeit&) const = default;
};

/// A player's, by the id of a stackable item.
struct Stack {
  static constexpr Readers kReaders = Readers::Owner;
  uint32_t count = 0;

  bool operator==(const Stack&) const = default;
};

using RowValue =
    std::variant<Flag, Switch, Spent, Occupied, ItemState, Loadout, Spawned, Handling, Conversation, Scheduled, Forfeit,
                 Stack, ScriptValue, Started, Versioned, Edition, ScriptTimer, ScriptCall, Presence, Inside, Showing,
                 Look, Badge, Goal, Tuning, Widget, Score, Best, Trade, TradePause, Voicing>;

/// A row of any kind, as it is written, stored and sent.
struct Row {
  RowKey key;
  RowValue value;
  RowRevision revision = 0;
  /// It is gone, and `value` is what it last held.
  bool is_erased = false;

  bool operator==(const Row&) const = default;
  bool is_valid() const {
    const bool has_holder = std::visit([](const auto& held) { return requires { held.holder; }; }, value);
    const Trade* trade = std::get_if<Trade>(&value);
    if (trade && RowId(key) != of_player(trade->own.player)) return false;
    return revision < kLastRowRevision && (!has_holder || RowId(key) == of_object(key.object));
  }
  Readers readers() const {
    const Readers of_kind = std::visit([](const auto& held) { return held.kReaders; }, value);
    if (of_kind != Readers::OwnerOrEveryone) return of_kind;
    return key.player == PlayerId{} ? Readers::Everyone : Readers::Owner;
  }
};

}  // namespace dw
