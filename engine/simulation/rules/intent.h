#pragma once

#include <variant>

#include "simulation/motion/traveler.h"
#include "simulation/state/transaction.h"

namespace dw {

// Each action states the outcome wanted instead of toggling, so that a repeat is harmless. An intent holds exactly one.

struct Take {
  std::string item;

  bool operator==(const Take&) const = default;
};

struct Equip {
  std::string item;
  bool carried = true;

  bool operator==(const Equip&) const = default;
};

/// An interaction of an object. With an NPC, one that has dialogue begins a conversation.
struct Use {
  std::string object;
  std::string interaction;

  bool operator==(const Use&) const = default;
};

struct EndConversation {
  bool operator==(const EndConversation&) const = default;
};

struct WorkDoor {
  std::string door;
  bool open = true;

  bool operator==(const WorkDoor&) const = default;
};

struct HandleProp {
  enum class Move : uint8_t { Lift, Push, SetDown, Throw };
  friend Move last_of(Move) { return Move::Throw; }

  std::string prop;
  Move move = Move::Lift;

  bool operator==(const HandleProp&) const = default;
};

using Action = std::variant<Take, Equip, Use, EndConversation, WorkDoor, HandleProp>;

/// Who acts, and where.
struct PlayerContext {
  const Content& content;
  const LivePlace& place;
  PlayerId player{};
  const Traveler& traveler;
  /// Whether the room has a prop solver.
  bool props_tumble = false;

  Vec3 center() const { return position_in(place, traveler); }
  Cause cause() const { return {player, place.place().id, to_float3(center())}; }
  float distance_to(uint32_t object) const {
    return (place.object_pose(object, traveler.tick).position - center()).Length();
  }
  float distance_to(const LiveProp& prop) const {
    return (place.resolve(prop.state.placement, traveler.tick).position - center()).Length();
  }
};

/// Metres beyond its reach at which a conversation ends.
inline constexpr float kConversationSlack = 2;

/// The revision that an action is made against: its target's, or for equipment the traveler's own. What other players
/// do to other things never changes it, so a busy room starves nobody.
RowRevision target_revision(const State& state, PlayerId player, const Action& action);

/// A refusal is worded for the player, and writes nothing. Every place of the content must be loaded.
Result<> perform(Transaction& change, const PlayerContext& who, const Action& action, RowRevision expected);

}  // namespace dw
