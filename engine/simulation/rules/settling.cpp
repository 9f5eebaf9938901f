#include "simulation/rules/settling.h"

#include "core/profile.h"
#include "simulation/rules/effects.h"
#include "simulation/rules/objects.h"
#include "simulation/rules/trading.h"

namespace dw {
namespace {

std::string describe_fate(const Content& content, const State& state, const std::string& id,
                          std::string_view given_in) {
  const Item* item = content.find_item(id);
  if (!item) return concat(quote(id), " was taken out of the world");
  if (holder_of(state, id) != PlayerId{}) return concat("the ", item->name, " went to another traveler");
  if (!is_free(state, id)) return concat("the ", item->name, " was used up");
  const Place* home = content.find_place(item->place.empty() ? given_in : item->place);
  return concat("the ", item->name, " went back to where ", item->place.empty() ? "you got it" : "it lay",
                home && !home->title.empty() ? concat(" (", home->title, ')') : "");
}

std::optional<ObjectRef> find_trigger(const Simulation& simulation, std::string_view id, const Cause& cause) {
  const LivePlace* place = simulation.places().find(cause.place);
  std::optional<ObjectRef> object = place ? find_object(*place, simulation.state(), id) : std::nullopt;
  return object && object->find<Trigger>() ? object : std::nullopt;
}

/// The keys of the rows for which `is_wanted` holds, so that those can then be written.
template <class Value, class IsWanted>
std::vector<RowKey> select(const State& state, IsWanted is_wanted) {
  std::vector<RowKey> keys;
  for (const auto& [key, row] : state.all<Value>()) {
    if (is_wanted(key, row.value)) keys.push_back(key);
  }
  return keys;
}

void leave_trigger(Transaction& change, const RowKey& inside) {
  change.erase<Inside>(inside);
  post(change, {ScriptHandler::Leave, inside.object, inside.player});
}

void run_incident(const Simulation& simulation, Transaction& change, const Incident& incident) {
  if (incident.trigger.empty()) {
    return post(change, {.handler = ScriptHandler::Marker,
                         .player = incident.cause.player,
                         .event = incident.marker,
                         .sight = {incident.tick, incident.tick}});
  }
  const Content& content = *simulation.content();
  const std::optional<ObjectRef> object = find_trigger(simulation, incident.trigger, incident.cause);
  const Trigger* trigger = object ? object->find<Trigger>() : nullptr;
  // An earlier incident may have changed what the conditions ask about.
  if (!trigger || !holds(content, change.state(), trigger->conditions, incident.cause.player)) return;
  if (!trigger->emptied.empty()) change.put(of_object(incident.trigger), Occupied{incident.cause});
  if (trigger->once && is_spent(change.state(), incident.trigger)) return;

  const RowKey inside{incident.cause.player, incident.trigger, ""};
  if (change.state().find<Inside>(inside)) leave_trigger(change, inside);
  if (const Script* script = script_of(content, *object); script && script->handles(ScriptHandler::Leave))
    change.put(inside, Inside{});
  post(content, change, *object, {.handler = ScriptHandler::Enter, .player = incident.cause.player});
  if (run_effects(content, change, trigger->effects, incident.cause) && trigger->once)
    change.put(of_object(incident.trigger), Spent{});
}

void leave_triggers(const Simulation& simulation, Transaction& change) {
  const auto has_left = [&](const RowKey& key, const Inside&) {
    const Player* player = simulation.find_player(key.player);
    return !player || !std::ranges::contains(player->triggers, key.object);
  };
  for (const RowKey& key : select<Inside>(change.state(), has_left)) leave_trigger(change, key);
}

/// What there is to say of an object with a goal.
enum class Progress { OnItsWay, Arrived, Lost, Reached, FellBehind };

Progress progress_of(const Simulation& simulation, const std::string& id, const Goal& goal) {
  /// Metres past its reach at which a follower counts as there, and as left behind.
  constexpr float kNear = 0.3F;
  constexpr float kFar = 1;
  if (goal.kind != Goal::Kind::Follow) {
    const Course* course = find_sorted(simulation.movement().courses, id);
    const bool has_ended = course && course->goal == goal.serial && course->waypoints.back().tick <= simulation.tick();
    return !has_ended ? Progress::OnItsWay : goal.kind == Goal::Kind::Stop ? Progress::Lost : Progress::Arrived;
  }
  const Player* player = simulation.find_player(goal.player);
  if (!player || player->place->id != goal.place) return Progress::Lost;
  const LivePlace& place = simulation.live(*player);
  const LiveNpc* npc = place.find_npc(id);
  if (!npc) return Progress::OnItsWay;
  const float distance =
      (center_of(place.stance_of(*npc, simulation.tick()).pose) - position_in(place, player->traveler)).Length();
  if (goal.has_reached) return distance > goal.within + kFar ? Progress::FellBehind : Progress::OnItsWay;
  return distance <= goal.within + kNear ? Progress::Reached : Progress::OnItsWay;
}

void settle_goals(const Simulation& simulation, Transaction& change) {
  const auto has_news = [&](const RowKey& key, const Goal& goal) {
    return progress_of(simulation, key.object, goal) != Progress::OnItsWay;
  };
  for (const RowKey& key : select<Goal>(change.state(), has_news)) {
    Goal goal = *change.state().find<Goal>(key);
    const Progress progress = progress_of(simulation, key.object, goal);
    if (progress == Progress::Arrived || progress == Progress::Reached)
      post(change, {ScriptHandler::Arrive, key.object, goal.player});
    goal.has_reached = progress == Progress::Reached;
    progress == Progress::Arrived || progress == Progress::Lost ? change.erase<Goal>(key)
                                                                : change.put(key, std::move(goal));
  }
}

void empty_triggers(const Simulation& simulation, Transaction& change) {
  std::set<std::string_view> occupied;
  for (const Player& player : simulation.players()) {
    occupied.insert(player.triggers.begin(), player.triggers.end());
  }
  const Content& content = *simulation.content();
  for (const RowKey& key : select<Occupied>(
           change.state(), [&](const RowKey& row, const Occupied&) { return !occupied.contains(row.object); })) {
    const Cause cause = change.state().find<Occupied>(key)->cause;
    change.erase<Occupied>(key);
    if (const std::optional<ObjectRef> object = find_trigger(simulation, key.object, cause))
      std::ignore = run_effects(content, change, object->find<Trigger>()->emptied, cause);
  }
}

void let_go_of_props(const Simulation& simulation, Transaction& change) {
  const auto is_abandoned = [&](const RowKey& key, const Handling& handling) {
    if (handling.holder == PlayerId{}) return false;
    const Player* player = simulation.find_player(handling.holder);
    return !player || player->place->id != handling.place || !simulation.live(*player).find_prop(key.object);
  };
  for (const RowKey& key : select<Handling>(change.state(), is_abandoned)) {
    Handling handling = *change.state().find<Handling>(key);
    // It was put down as it or its holder went.
    if (const PropState* state = find_sorted(simulation.movement().props, key.object)) handling.from = state->placement;
    handling.holder = {};
    change.put(key, std::move(handling));
  }
}

bool is_over(const Simulation& simulation, PlayerId talker, const Conversation& conversation) {
  const Player* player = simulation.find_player(talker);
  const Npc* npc = player ? player->place->find<Npc>(conversation.npc) : nullptr;
  return !npc || simulation.context_of(*player).distance_to(npc->object) > conversation.range;
}

}  // namespace

void note_forfeits(const Simulation& simulation, Transaction& change) {
  const RowTable<Forfeit>& forfeits = change.state().all<Forfeit>();
  for (size_t i = 0, count = change.overwritten().size(); i < count; ++i) {
    if (!std::holds_alternative<ItemState>(change.overwritten()[i].value)) continue;
    const Row before = change.overwritten()[i];
    const auto& item = std::get<ItemState>(before.value);
    if (before.is_erased || item.holder == PlayerId{} || simulation.find_player(item.holder)) continue;
    if (holder_of(change.state(), before.key.object) == item.holder) continue;

    if (forfeits.size() >= kMaxForfeits) {
      change.erase<Forfeit>(
          std::ranges::min_element(forfeits, {}, [](const auto& row) { return row.second.revision; })->first);
    }
    change.put(of_player(item.holder, before.key.object), Forfeit{item.given_in});
  }
}

void tell_forfeits(const Simulation& simulation, Transaction& change) {
  std::vector<RowKey> told;
  for (const auto& [key, row] : change.state().all<Forfeit>()) {
    if (!simulation.find_player(key.player)) continue;
    const std::string fate = describe_fate(*simulation.content(), change.state(), key.name, row.value.given_in);
    change.emit(Address::only(key.player), {Event::Kind::Words, concat("While you were away, ", fate, '.')});
    told.push_back(key);
  }
  for (const RowKey& key : told) change.erase<Forfeit>(key);
}

bool is_unsettled(const Simulation& simulation) {
  const State& state = simulation.state();
  return !simulation.incidents().empty() || simulation.has_comings_and_goings() || simulation.has_trigger_exits() ||
         is_anything_due(state, simulation.tick()) || has_unsettled_trades(simulation) ||
         std::ranges::any_of(state.all<Goal>(),
                             [&](const auto& row) {
                               return progress_of(simulation, row.first.object, row.second.value) != Progress::OnItsWay;
                             }) ||
         std::ranges::any_of(state.all<Conversation>(),
                             [&](const auto& row) { return is_over(simulation, row.first.player, row.second.value); });
}

Simulation::Settled settle(const Simulation& simulation, Transaction& change) {
  DW_ZONE();
  const Content& content = *simulation.content();
  run_scheduled(content, change);
  for (const Incident& incident : simulation.incidents()) run_incident(simulation, change, incident);
  settle_goals(simulation, change);
  const auto has_ended = [&](const RowKey& key, const Conversation& talk) {
    return is_over(simulation, key.player, talk);
  };
  for (const RowKey& key : select<Conversation>(change.state(), has_ended)) change.erase<Conversation>(key);
  settle_trades(simulation, change);
  if (simulation.has_comings_and_goings() || simulation.has_trigger_exits()) {
    if (!change.state().all<Occupied>().empty()) empty_triggers(simulation, change);
    leave_triggers(simulation, change);
  }
  if (simulation.has_comings_and_goings()) {
    let_go_of_props(simulation, change);
    tell_forfeits(simulation, change);
  }
  return simulation.settled();
}

}  // namespace dw
