#include "simulation/rules/settling.h"

#include "core/profile.h"
#include "simulation/rules/effects.h"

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

const Trigger* find_trigger(const Content& content, std::string_view id, const Cause& cause) {
  const Place* place = content.find_place(cause.place);
  return place ? place->find<Trigger>(id) : nullptr;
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

void run_cue(const Content& content, Transaction& change, const Cue& cue) {
  const Trigger* trigger = find_trigger(content, cue.trigger, cue.cause);
  // An earlier cue may have changed what the conditions ask about.
  if (!trigger || !holds(content, change.state(), trigger->conditions, cue.cause.player)) return;
  if (!trigger->emptied.empty()) change.put(of_object(cue.trigger), Occupied{cue.cause});
  if (trigger->once && is_spent(change.state(), cue.trigger)) return;
  if (run_effects(content, change, trigger->effects, cue.cause) && trigger->once)
    change.put(of_object(cue.trigger), Spent{});
}

void empty_triggers(const Simulation& simulation, Transaction& change) {
  std::set<std::string_view> occupied;
  for (const Player& player : simulation.players()) {
    for (const uint32_t trigger : player.triggers) occupied.insert(player.place->objects[trigger].id);
  }
  const Content& content = *simulation.content();
  for (const RowKey& key : select<Occupied>(
           change.state(), [&](const RowKey& row, const Occupied&) { return !occupied.contains(row.object); })) {
    const Cause cause = change.state().find<Occupied>(key)->cause;
    change.erase<Occupied>(key);
    if (const Trigger* trigger = find_trigger(content, key.object, cause))
      std::ignore = run_effects(content, change, trigger->emptied, cause);
  }
}

void let_go_of_props(const Simulation& simulation, Transaction& change) {
  for (const auto& [holder, id] : std::set(change.state().held<Handling>())) {
    Handling handling = *change.state().find<Handling>(of_object(id));
    const Player* player = simulation.find_player(holder);
    if (player && player->place->id == handling.place && simulation.live(*player).find_prop(id)) continue;
    // It was put down as it or its holder went.
    if (const PropState* state = find_sorted(simulation.movement().props, id)) handling.from = state->placement;
    handling.holder = {};
    change.put(of_object(id), std::move(handling));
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
  return !simulation.cues().empty() || simulation.has_comings_and_goings() ||
         is_anything_due(state, simulation.tick()) ||
         std::ranges::any_of(state.all<Conversation>(),
                             [&](const auto& row) { return is_over(simulation, row.first.player, row.second.value); });
}

Simulation::Settled settle(const Simulation& simulation, Transaction& change) {
  DW_ZONE();
  const Content& content = *simulation.content();
  run_scheduled(content, change);
  for (const Cue& cue : simulation.cues()) run_cue(content, change, cue);
  const auto has_ended = [&](const RowKey& key, const Conversation& talk) {
    return is_over(simulation, key.player, talk);
  };
  for (const RowKey& key : select<Conversation>(change.state(), has_ended)) change.erase<Conversation>(key);
  if (simulation.has_comings_and_goings()) {
    if (!change.state().all<Occupied>().empty()) empty_triggers(simulation, change);
    let_go_of_props(simulation, change);
    tell_forfeits(simulation, change);
  }
  return simulation.settled();
}

}  // namespace dw
