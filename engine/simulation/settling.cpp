#include <algorithm>

#include "core/sorted.h"
#include "simulation/effects.h"
#include "simulation/props.h"
#include "simulation/simulation.h"

namespace dw {
namespace {

const Trigger* find_trigger(const Content& content, std::string_view id, const Cause& cause) {
  const Place* place = content.find_place(cause.place);
  return place ? place->find<Trigger>(id) : nullptr;
}

void run_cue(const Content& content, Story& story, Tick tick, const Cue& cue) {
  const Trigger* trigger = find_trigger(content, cue.trigger, cue.cause);
  // An earlier cue may have changed what the conditions ask about.
  if (!trigger || !holds(content, story, trigger->conditions, cue.cause.player)) return;
  if (!trigger->emptied.empty()) put_sorted(story.occupied, {cue.trigger, cue.cause});
  if (trigger->once && story.is_spent(cue.trigger)) return;
  if (run_effects(content, story, tick, trigger->effects, cue.cause) && trigger->once) {
    put_sorted(story.spent, {spent_id(cue.trigger), true, story.next_revision()});
  }
}

}  // namespace

bool Simulation::is_over(const Conversation& conversation) const {
  const Visitor* visitor = find_visitor(conversation.id);
  const Npc* npc = visitor ? visitor->place->find<Npc>(conversation.npc) : nullptr;
  return !npc || agent_of(*visitor).distance_to(npc->object) > conversation.range;
}

bool Simulation::is_abandoned(const Handling& handling) const {
  if (handling.holder == PlayerId{}) return false;
  const Visitor* holder = find_visitor(handling.holder);
  return !holder || holder->place->id != handling.place;
}

bool Simulation::is_empty(const Story::Occupied& trigger) const {
  return std::ranges::none_of(
      visitors_, [&](const Visitor& visitor) { return std::ranges::contains(visitor.triggers, trigger.id); });
}

bool Simulation::is_unsettled() const {
  const Story& now = story();
  return !cues_.empty() || (!now.scheduled.empty() && now.scheduled.front().due <= tick()) ||
         std::ranges::any_of(now.conversations, [&](const Conversation& talk) { return is_over(talk); }) ||
         std::ranges::any_of(now.props, [&](const Handling& handling) { return is_abandoned(handling); }) ||
         std::ranges::any_of(now.occupied, [&](const Story::Occupied& trigger) { return is_empty(trigger); });
}

size_t Simulation::settle(Story& story) const {
  run_scheduled(*content_, story, tick());
  for (const Cue& cue : cues_) run_cue(*content_, story, tick(), cue);

  for (const Story::Occupied& occupied : std::vector(story.occupied)) {
    if (!is_empty(occupied)) continue;
    erase_sorted(story.occupied, occupied.id);
    const Trigger* trigger = find_trigger(*content_, occupied.id, occupied.cause);
    if (trigger) std::ignore = run_effects(*content_, story, tick(), trigger->emptied, occupied.cause);
  }
  std::erase_if(story.conversations, [&](const Conversation& talk) { return is_over(talk); });
  for (Handling& handling : story.props) {
    if (!is_abandoned(handling)) continue;
    if (const PropState* state = find_sorted(shared_.movement.props, handling.id)) handling.from = state->placement;
    handling.holder = {};
    handling.revision = story.next_revision();
  }
  return cues_.size();
}

std::vector<PropState> Simulation::releases_in(const Story& story) const {
  std::vector<PropState> states;
  for (const Handling& handling : story.props) {
    if (handling.holder != PlayerId{} || handling.revision <= shared_.story.belongings.changes) continue;
    const Place* place = content_->find_place(handling.place);
    if (place) states.push_back(released_prop(live(*place), handling, tick(), solver_ != nullptr));
  }
  return states;
}

SharedState Simulation::shared_with(Story story) const {
  Movement movement = shared_.movement;
  for (PropState& state : releases_in(story)) put_sorted(movement.props, std::move(state));
  movement.forget_despawned(story);
  return {tick(), std::move(story), std::move(movement)};
}

void Simulation::accept(Story story, size_t cues_settled) {
  cues_.erase(cues_.begin(), cues_.begin() + static_cast<ptrdiff_t>(cues_settled));
  if (story == shared_.story) return;
  for (const PropState& state : releases_in(story)) record(state);
  shared_.story = std::move(story);
  shared_.movement.forget_despawned(shared_.story);

  const std::vector<LivePlace> before = rebuild_places();
  for (Visitor& visitor : visitors_) {
    visitor.traveler = carry_over(visitor.traveler, before[index_of(visitor.place->id)], live(*visitor.place));
  }
  for (size_t i = 0; i < places_.size(); ++i) {
    for (const PropState& state : unseated_props(before[i], places_[i], tick(), solver_ != nullptr)) record(state);
  }
}

}  // namespace dw
