#pragma once

#include <variant>

#include "simulation/belongings.h"

namespace dw {

/// Chosen by the client. A retry keeps it, which is how it takes effect only once.
enum class IntentId : uint64_t {};

struct Take {
  std::string item;

  bool operator==(const Take&) const = default;
};

/// States the outcome wanted instead of toggling, so that a repeat is harmless.
struct Equip {
  std::string item;
  bool carried = true;

  bool operator==(const Equip&) const = default;
};

using Action = std::variant<Take, Equip>;

/// The revision that an action is made against: the item's, or for equipment the traveler's own.
EntityRevision target_revision(const Belongings& belongings, PlayerId player, const Action& action);

/// Who acts, and from where.
struct Agent {
  PlayerId player{};
  std::string_view place;
  Vec3 center = Vec3::sZero();
};

/// A refusal is worded for the player, and changes nothing.
Result<> perform(const Content& content, Belongings& belongings, const Agent& agent, const Action& action,
                 EntityRevision expected);

}  // namespace dw
