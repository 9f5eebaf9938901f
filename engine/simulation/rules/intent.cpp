#include "simulation/rules/intent.h"

#include "core/overloaded.h"
#include "reflect/json.h"
#include "simulation/rules/belongings.h"
#include "simulation/rules/effects.h"
#include "simulation/rules/offers.h"
#include "simulation/rules/props.h"
#include "simulation/rules/trading.h"

namespace dw {
namespace {

/// Metres. An intent can overtake the few inputs that brought its traveler into reach.
constexpr float kReachSlack = 0.75F;

auto gone() { return fail(ErrorCode::NotFound, "that is no longer here"); }
auto too_late(std::string_view name) { return fail(ErrorCode::Conflict, "someone else got to the ", name, " first"); }

Result<> check_reach(float distance, float reach, std::string_view what) {
  return distance <= reach + kReachSlack ? Result<>() : fail(ErrorCode::Invalid, what, " is out of reach");
}

std::string event_of(const json::object& members) { return canonical_json(members); }

/// Carries out each kind of action.
struct Performer {
  Transaction& change;
  const PlayerContext& who;
  /// The target is as the player saw it.
  bool current;
  const State& state = change.state();
  const Place& place = who.place.place();

  void sound(std::string name) const { play_sound(change, std::move(name), place.id, to_float3(who.center())); }

  bool is_out_of_sight(std::string_view id) const {
    const std::optional<ObjectRef> object = find_object(who.place, state, id);
    return object && !is_offered(state, who, *object);
  }

  Result<> operator()(const Act& act) const {
    if (!std::ranges::contains(who.content.actions, act.action, &GameAction::id)) return gone();
    const auto recent = [now = change.tick()](Tick seen) {
      return std::clamp(seen, now - std::min(now, kTrackHistoryTicks), now);
    };
    post(change, {.handler = ScriptHandler::Action,
                  .player = who.player,
                  .event = event_of({{"name", act.action}, {"aim", json::array{act.aim.x, act.aim.y, act.aim.z}}}),
                  .sight = {recent(act.sight.place), recent(act.sight.travelers)}});
    return {};
  }

  Result<> operator()(const Press& press) const {
    const Widget* shown = find_widget(state, who.player, press.widget);
    // A second click must not answer the dialogue that the first has led to.
    if (!shown || !current) return {};
    const auto button = std::ranges::find(shown->buttons, press.button, &Widget::Button::id);
    if (!press.button.empty() &&
        (button == shown->buttons.end() || button->is_disabled || shown->until.value_or(kLastTick) <= change.tick())) {
      return fail(ErrorCode::Conflict, "that cannot be done now");
    }
    const bool is_dialogue = shown->kind == Widget::Kind::Dialogue;
    if (is_dialogue) {
      post(change, {ScriptHandler::Choice, shown->owner, who.player,
                    event_of({{"dialogue", shown->topic}, {"choice", press.button}})});
    } else if (!press.button.empty()) {
      post(change, {ScriptHandler::Button, shown->owner, who.player,
                    event_of({{"panel", press.widget}, {"button", press.button}})});
    }
    if (is_dialogue || (press.button.empty() && shown->kind == Widget::Kind::Panel))
      change.erase<Widget>(of_player(who.player, press.widget));
    return {};
  }

  Result<> operator()(const Take& take) const {
    const Item* item = who.content.find_item(take.item);
    if (!item) return gone();
    if (!current) return too_late(item->name);
    if (is_out_of_sight(take.item)) return gone();
    const Pickup* pickup = place.find<Pickup>(item->id);
    DW_TRY(check_reach(pickup ? who.distance_to(pickup->object) : INFINITY, item->reach, concat("the ", item->name)));
    DW_TRY(take_item(change, *item, who.player));
    post(who.content, change, *find_object(who.place, state, take.item),
         {.handler = ScriptHandler::Use, .player = who.player, .event = event_of({{"interaction", ""}})});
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
    const std::optional<ObjectRef> object = find_object(who.place, state, use.object);
    if (!object || !is_offered(state, who, *object)) return gone();
    post(who.content, change, *object,
         {.handler = ScriptHandler::Use, .player = who.player, .event = event_of({{"interaction", use.interaction}})});
    const Interaction* interaction = find_interaction(place, use);
    if (!interaction) {
      if (!use.interaction.empty() || !script_prompt(who.content, *object)) return gone();
      return check_reach(who.distance_to(*object, state), kUsualReach, "that");
    }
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
    if (!door || is_out_of_sight(work.door)) return gone();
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
      if (is_out_of_sight(prop->id)) return gone();
      if (!current || holder != PlayerId{}) return too_late(name);
      if (prop_held_by(state, who.player)) return fail(ErrorCode::Conflict, "your hands are full");
      DW_TRY(check_reach(who.distance_to(*prop), prop->prop->reach, concat("the ", name)));
    }
    Handling handled = DW_TRY(handle_prop(who, *prop, handle.move));
    sound(handled.holder == PlayerId{} ? "release" : "lift");
    change.put(of_object(prop->id), std::move(handled));
    return {};
  }

  /// The rest are the steps of a trade.
  template <class Step>
  Result<> operator()(const Step& step) const {
    return perform_trade(change, who, step);
  }
};

}  // namespace

RowRevision target_revision(const State& state, PlayerId player, const Action& action) {
  return std::visit(
      Overloaded{
          [&](const Take& take) { return state.revision_of<ItemState>(of_object(take.item)); },
          [&](const Equip&) { return state.revision_of<Loadout>(of_player(player)); },
          [&](const Use& use) { return state.revision_of<Spent>(of_object(use.object, use.interaction)); },
          [&](const Press& press) { return press.widget.empty() ? state.revision_of<Widget>(of_player(player)) : 0; },
          [&](const WorkDoor& work) { return state.revision_of<Switch>(of_object(work.door)); },
          [&](const HandleProp& handle) { return state.revision_of<Handling>(of_object(handle.prop)); },
          [](const auto&) { return RowRevision{0}; }},
      action);
}

Result<> perform(Transaction& change, const PlayerContext& who, const Action& action, RowRevision expected) {
  if (change.state().all<ScriptCall>().size() >= kMaxWaitingCalls)
    return fail(ErrorCode::Limit, "the game is too busy; try again in a moment");
  const Performer performer{change, who, target_revision(change.state(), who.player, action) == expected};
  return change.attempt([&] { return std::visit(performer, action); });
}

}  // namespace dw
