#pragma once

#include <string>
#include <vector>

#include "core/time.h"
#include "simulation/state/row_key.h"

namespace dw {

// The rows of trades. They hold no items: those stay their owners' until the exchange. rows.h has the rules for all
// rows.

/// Some of one item.
struct Lot {
  std::string item;
  uint32_t count = 0;

  bool operator==(const Lot&) const = default;
};

/// A player's, from an invitation to the exchange. The partner's is its mirror image, so that nobody else sees either.
struct Trade {
  static constexpr Readers kReaders = Readers::Owner;
  enum class Stage : uint8_t { Asking, Asked, Open };
  friend Stage last_of(Stage) { return Stage::Open; }

  struct Side {
    PlayerId player{};
    /// As Player::visit.
    uint64_t visit = 0;
    std::string name;
    std::vector<Lot> lots{};
    bool has_confirmed = false;

    bool operator==(const Side&) const = default;
  };

  /// No other trade in the room has had it.
  uint64_t id = 0;
  /// Names what both sides offer. No other offers have had it.
  uint64_t terms = 0;
  Stage stage = Stage::Asking;
  /// When the invitation lapses.
  Tick until = 0;
  Side own;
  Side partner;

  bool operator==(const Trade&) const = default;
};

/// A player's, by the number of another who did not take up its invitation.
struct TradePause {
  static constexpr Readers kReaders = Readers::Nobody;
  /// When it may ask again.
  Tick until = 0;

  bool operator==(const TradePause&) const = default;
};

}  // namespace dw
