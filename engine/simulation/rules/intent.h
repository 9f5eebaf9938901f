#pragma once

#include <variant>

#include "simulation/motion/traveler.h"
#include "simulation/rules/objects.h"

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

/// An interaction of an object, or with none, its script's own offer. With an NPC, one that has dialogue begins a
/// conversation.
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

/// One of the world's own actions.
struct Act {
  std::string action;
  /// Where the camera looks: a unit vector.
  Float3 aim{0, 0, -1};
  Sight sight{};

  /// A second press while the first is on its way adds nothing.
  bool operator==(const Act& other) const { return action == other.action; }
  bool is_valid() const { return Vec3(aim).IsNormalized(1e-3F); }
};

/// A button of a panel, or with no widget's id, a choice of the dialogue. No button closes it.
struct Press {
  std::string widget;
  std::string button;

  bool operator==(const Press&) const = default;
};

/// To one who has already asked this player, it is a yes.
struct InviteToTrade {
  PlayerId player{};

  bool operator==(const InviteToTrade&) const = default;
};

// Each of these names its Trade::id, so that one which comes late does nothing to the next trade.

struct AcceptTrade {
  uint64_t trade = 0;

  bool operator==(const AcceptTrade&) const = default;
};

/// Zero takes the item out of the offer.
struct OfferInTrade {
  uint64_t trade = 0;
  std::string item;
  uint32_t count = 0;

  bool operator==(const OfferInTrade&) const = default;
};

struct ConfirmTrade {
  uint64_t trade = 0;
  /// The Trade::terms that the player saw.
  uint64_t terms = 0;
  bool confirmed = true;

  bool operator==(const ConfirmTrade&) const = default;
};

/// It declines or withdraws an invitation too.
struct CancelTrade {
  uint64_t trade = 0;

  bool operator==(const CancelTrade&) const = default;
};

using Action = std::variant<Take, Equip, Use, EndConversation, WorkDoor, HandleProp, Act, Press, InviteToTrade,
                            AcceptTrade, OfferInTrade, ConfirmTrade, CancelTrade>;

class Simulation;

/// Who acts, and where.
struct PlayerContext {
  const Content& content;
  const LivePlace& place;
  PlayerId player{};
  const Traveler& traveler;
  /// Whether the room has a prop solver.
  bool props_tumble = false;
  /// Where the other players are. Null on a client.
  const Simulation* simulation = nullptr;

  Vec3 center() const { return position_in(place, traveler); }
  Cause cause() const { return {player, place.place().id, to_float3(center())}; }
  float distance_to(uint32_t object) const {
    return (place.object_pose(object, traveler.tick).position - center()).Length();
  }
  float distance_to(const ObjectRef& object, const State& state) const {
    return (pose_of(object, state, traveler.tick).position - center()).Length();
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
