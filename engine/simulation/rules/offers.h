#pragma once

#include "simulation/rules/intent.h"

namespace dw {

/// Something that a traveler can do where it stands.
struct Offer {
  std::string prompt;
  Action action;
  /// In place of the action, which is then not sent: a seat to take or leave, by an input.
  BodyKey seat{};
};

struct Offers {
  std::optional<Offer> main;
  /// Pushing or throwing a prop.
  std::optional<Offer> other;
};

/// For the nearest thing in reach that has something to offer.
/// Others sit on the `taken` seats.
Offers find_offers(const State& state, const PlayerContext& who, std::span<const BodyKey> taken = {});

// What a client offers and what its room accepts follow from the same rules.

const Interaction* find_interaction(const Place& place, const Use& use);
bool is_available(const State& state, const PlayerContext& who, std::string_view object,
                  const Interaction& interaction);
/// False once a script has hidden it from the player, or taken its prompt away.
bool is_offered(const State& state, const PlayerContext& who, const ObjectRef& object);
/// What its script offers by itself. Null for nothing.
const std::string* script_prompt(const Content& content, const ObjectRef& object);
bool is_workable(const State& state, const PlayerContext& who, const Door& door);
/// To the door or to its doorway, so that one which has slid away can still be closed.
float distance_to_door(const PlayerContext& who, const Door& door);

}  // namespace dw
