#include "simulation/intent.h"

#include "core/overloaded.h"
#include "core/sorted.h"
#include "simulation/effects.h"
#include "simulation/offers.h"
#include "simulation/props.h"

namespace dw {
namespace {

/// Metres. An intent can overtake the few inputs that brought its traveler into reach.
constexpr float kReachSlack = 0.75F;

template <class Store>
EntityRevision revision_in(const Store& store, std::string_view id) {
  const auto* entry = find_sorted(store, id);
  return entry ? entry->revision : 0;
}

auto gone() { return fail(ErrorCode::NotFound, "that is no longer here"); }
auto too_late(std::string_view name) { return fail(ErrorCode::Conflict, "someone else got to the ", name, " first"); }

Result<> check_reach(float distance, float reach, std::string_view what) {
  return distance <= reach + kReachSlack ? Result<>() : fail(ErrorCode::Invalid, what, " is out of reach");
}

struct Performer {
  Story& story;
  Tick tick;
  const Agent& agent;
  /// The target is as the player saw it.
  bool current;

  const Place& place() const { return agent.place.place(); }

  Result<> operator()(const Take& take) const {
    const Item* item = agent.content.find_item(take.item);
    if (!item) return gone();
    if (!current) return too_late(item->name);
    const Object* object = place().find_object(item->id);
    const float distance = object ? agent.distance_to(place().index_of(*object)) : INFINITY;
    DW_TRY(check_reach(distance, item->reach, concat("the ", item->name)));
    DW_TRY(story.belongings.take(*item, agent.player));
    story.add_event(Event::Kind::Taken, item->id, agent.cause());
    return {};
  }

  Result<> operator()(const Equip& equip) const {
    const Item* item = agent.content.find_item(equip.item);
    if (!item) return gone();
    if (!current) return fail(ErrorCode::Conflict, "what you carry has just changed");
    return story.belongings.equip(agent.content, *item, agent.player, equip.carried);
  }

  Result<> operator()(const Use& use) const {
    const Interaction* interaction = find_interaction(place(), use);
    if (!interaction) return gone();
    if (!current) return fail(ErrorCode::Conflict, "someone else did that first");
    if (!is_available(story, agent, use.object, *interaction))
      return fail(ErrorCode::Conflict, "that cannot be done now");
    DW_TRY(
        check_reach(agent.distance_to(place().index_of(*place().find_object(use.object))), interaction->reach, "that"));
    DW_TRY(run_effects(agent.content, story, tick, interaction->effects, agent.cause()));

    if (interaction->once)
      put_sorted(story.spent, {spent_id(use.object, use.interaction), true, story.next_revision()});
    if (interaction->dialogue && place().find<Npc>(use.object)) {
      put_sorted(story.conversations, {agent.player, use.object, interaction->reach + kConversationSlack});
    }
    return {};
  }

  Result<> operator()(const EndConversation&) const {
    erase_sorted(story.conversations, agent.player);
    return {};
  }

  Result<> operator()(const WorkDoor& work) const {
    const Door* door = place().find<Door>(work.door);
    if (!door) return gone();
    if (story.is_on(agent.content, work.door) == work.open) return {};
    if (!current) return too_late(door->name);
    if (!is_workable(story, agent, *door)) return fail(ErrorCode::Conflict, "the ", door->name, " will not move");
    DW_TRY(check_reach(distance_to_door(agent, *door), door->reach, concat("the ", door->name)));
    set_mechanism(agent.content, story, *find_sorted(agent.content.mechanisms, work.door), work.open, agent.player);
    return {};
  }

  Result<> operator()(const HandleProp& handle) const {
    const LiveProp* prop = agent.place.find_prop(handle.prop);
    // The place is as of the last commit, and an earlier intent of this one may have despawned it.
    if (!prop || (prop->source && !find_sorted(story.spawned, prop->id))) return gone();
    const std::string& name = prop->prop->name;
    const Handling* handling = find_sorted(story.props, prop->id);
    const PlayerId holder = handling ? handling->holder : PlayerId{};

    if (handle.move == HandleProp::Move::SetDown || handle.move == HandleProp::Move::Throw) {
      if (holder != agent.player) return fail(ErrorCode::Invalid, "you are not holding the ", name);
    } else {
      if (!current || holder != PlayerId{}) return too_late(name);
      if (story.prop_held_by(agent.player)) return fail(ErrorCode::Conflict, "your hands are full");
      DW_TRY(check_reach(agent.distance_to(*prop), prop->prop->reach, concat("the ", name)));
    }
    Handling handled = DW_TRY(handle_prop(agent, *prop, handle.move));
    handled.revision = story.next_revision();
    story.add_event(handled.holder == PlayerId{} ? Event::Kind::Released : Event::Kind::Lifted, prop->id,
                    agent.cause());
    put_sorted(story.props, std::move(handled));
    return {};
  }
};

}  // namespace

EntityRevision target_revision(const Story& story, PlayerId player, const Action& action) {
  return std::visit(
      Overloaded{[&](const Take& take) { return revision_in(story.belongings.items, take.item); },
                 [&](const Equip&) { return story.belongings.loadout_revision(player); },
                 [&](const Use& use) { return revision_in(story.spent, spent_id(use.object, use.interaction)); },
                 [&](const EndConversation&) { return EntityRevision{0}; },
                 [&](const WorkDoor& work) { return revision_in(story.mechanisms, work.door); },
                 [&](const HandleProp& handle) { return revision_in(story.props, handle.prop); }},
      action);
}

Result<> perform(Story& story, Tick tick, const Agent& agent, const Action& action, EntityRevision expected) {
  return std::visit(Performer{story, tick, agent, target_revision(story, agent.player, action) == expected}, action);
}

}  // namespace dw
