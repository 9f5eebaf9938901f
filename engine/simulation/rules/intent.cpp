#include "simulation/rules/intent.h"

#include "core/overloaded.h"
#include "simulation/rules/belongings.h"
#include "simulation/rules/effects.h"
#include "simulation/rules/offers.h"
#include "simulation/rules/props.h"

namespace dw {
namespace {

/// Metres. An intent can overtake the few inputs that brought its traveler into reach.
constexpr float kReachSlack = 0.75F;

auto gone() { return fail(ErrorCode::NotFound, "that is no longer here"); }
auto too_late(std::string_view name) { return fail(ErrorCode::Conflict, "someone else got to the ", name, " first"); }

Result<> check_reach(float distance, float reach, std::string_view what) {
  return distance <= reach + kReachSlack ? Result<>() : fail(ErrorCode::Invalid, what, " is out of reach");
}

/// Carries out each kind of action.
struct Performer {
  Transaction& change;
  const PlayerContext& who;
  /// The target is as the player saw it.
  bool current;
  const State& state = change.state();
  const Place& place = who.place.place();

  void sound(std::string name) const { play_sound(change, std::move(name), place.id, to_float3(who.center())); }

  Result<> operator()(const Take& take) const {
    const Item* item = who.content.find_item(take.item);
    if (!item) return gone();
    if (!current) return too_late(item->name);
    const Pickup* pickup = place.find<Pickup>(item->id);
    DW_TRY(check_reach(pickup ? who.distance_to(pickup->object) : INFINITY, item->reach, concat("the ", item->name)));
    DW_TRY(take_item(change, *item, who.player));
    sound("take");
    return {};
  }

  Result<> operator()(const Equip& equip) const {
    const Item* item = who.content.find_item(equip.item);
    if (!item) return gone();
    if (!current) return fail(ErrorCode::Conflict, "what you carry has just changed");
    return equip_item(who.content, change, *item, who.player, equip.carried);
  }

  Result<> operator()(const Use& use) const {
    const Interaction* interaction = find_interaction(place, use);
    if (!interaction) return gone();
    if (!current) return fail(ErrorCode::Conflict, "someone else did that first");
    if (!is_available(state, who, use.object, *interaction))
      return fail(ErrorCode::Conflict, "that cannot be done now");
    DW_TRY(check_reach(who.distance_to(place.index_of(*place.find_object(use.object))), interaction->reach, "that"));
    DW_TRY(run_effects(who.content, change, interaction->effects, who.cause()));
    if (interaction->once) change.put(of_object(use.object, use.interaction), Spent{});
    if (interaction->dialogue && place.find<Npc>(use.object)) {
      change.put(of_player(who.player), Conversation{use.object, interaction->reach + kConversationSlack});
    }
    return {};
  }

  Result<> operator()(const EndConversation&) const {
    change.erase<Conversation>(of_player(who.player));
    return {};
  }

  Result<> operator()(const WorkDoor& work) const {
    const Door* door = place.find<Door>(work.door);
    if (!door) return gone();
    if (is_on(who.content, state, work.door) == work.open) return {};
    if (!current) return too_late(door->name);
    if (!is_workable(state, who, *door)) return fail(ErrorCode::Conflict, "the ", door->name, " will not move");
    DW_TRY(check_reach(distance_to_door(who, *door), door->reach, concat("the ", door->name)));
    set_mechanism(who.content, change, *who.content.find_mechanism(Mechanism::Kind::Door, work.door), work.open);
    return {};
  }

  Result<> operator()(const HandleProp& handle) const {
    const LiveProp* prop = who.place.find_prop(handle.prop);
    // The place is as of the last commit, and an earlier intent of this one may have despawned it.
    if (!prop || (prop->source && !state.find<Spawned>(of_object(prop->id)))) return gone();
    const std::string& name = prop->prop->name;
    const Handling* handling = state.find<Handling>(of_object(prop->id));
    const PlayerId holder = handling ? handling->holder : PlayerId{};

    if (handle.move == HandleProp::Move::SetDown || handle.move == HandleProp::Move::Throw) {
      if (holder != who.player) return fail(ErrorCode::Invalid, "you are not holding the ", name);
    } else {
      if (!current || holder != PlayerId{}) return too_late(name);
      if (prop_held_by(state, who.player)) return fail(ErrorCode::Conflict, "your hands are full");
      DW_TRY(check_reach(who.distance_to(*prop), prop->prop->reach, concat("the ", name)));
    }
    Handling handled = DW_TRY(handle_prop(who, *prop, handle.move));
    sound(handled.holder == PlayerId{} ? "release" : "lift");
    change.put(of_object(prop->id), std::move(handled));
    return {};
  }
};

}  // namespace

RowRevision target_revision(const State& state, PlayerId player, const Action& action) {
  return std::visit(
      Overloaded{[&](const Take& take) { return state.revision_of<ItemState>(of_object(take.item)); },
                 [&](const Equip&) { return state.revision_of<Loadout>(of_player(player)); },
                 [&](const Use& use) { return state.revision_of<Spent>(of_object(use.object, use.interaction)); },
                 [&](const EndConversation&) { return RowRevision{0}; },
                 [&](const WorkDoor& work) { return state.revision_of<Switch>(of_object(work.door)); },
                 [&](const HandleProp& handle) { return state.revision_of<Handling>(of_object(handle.prop)); }},
      action);
}

Result<> perform(Transaction& change, const PlayerContext& who, const Action& action, RowRevision expected) {
  const Performer performer{change, who, target_revision(change.state(), who.player, action) == expected};
  return change.attempt([&] { return std::visit(performer, action); });
}

}  // namespace dw
