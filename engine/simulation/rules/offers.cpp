#include "simulation/rules/offers.h"

#include <algorithm>

#include "core/sorted.h"
#include "simulation/motion/seats.h"
#include "simulation/rules/effects.h"

namespace dw {
namespace {

Offer prop_offer(std::string_view verb, const LiveProp& prop, HandleProp::Move move) {
  return {concat(verb, " ", prop.prop->name), HandleProp{prop.id, move}};
}

/// Keeps the offers of the nearest thing that it is shown.
class Search {
 public:
  Search(const State& state, const PlayerContext& who) : state_(state), who_(who), place_(who.place.place()) {}

  Offers result() && {
    std::optional<std::string> prompt = look_of(state_, chosen_, who_.player).prompt;
    if (best_.main && prompt) best_.main->prompt = *std::move(prompt);
    return std::move(best_);
  }

  void consider_pickups() {
    for (const auto& [object, item] : place_.all<Pickup>()) {
      if (!is_free(state_, item.id) || !claim(who_.distance_to(object), item.reach, item.id)) continue;
      best_ = {.main = Offer{concat("Take ", item.name), Take{item.id}}};
    }
  }

  void consider_doors() {
    for (const Door& door : place_.all<Door>()) {
      if (!is_workable(state_, who_, door) ||
          !claim(distance_to_door(who_, door), door.reach, place_.objects[door.object].id))
        continue;
      const std::string& id = place_.objects[door.object].id;
      const bool open = is_on(who_.content, state_, id);
      best_ = {.main = Offer{concat(open ? "Close " : "Open ", door.name), WorkDoor{id, !open}}};
    }
  }

  void consider_interactions() {
    for (const Interactive& interactive : place_.all<Interactive>()) {
      const std::string& id = place_.objects[interactive.object].id;
      const float distance = who_.distance_to(interactive.object);
      const auto first = std::ranges::find_if(interactive.interactions, [&](const Interaction& interaction) {
        return distance <= interaction.reach && is_available(state_, who_, id, interaction);
      });
      if (first == interactive.interactions.end() || !claim(distance, first->reach, id)) continue;
      best_ = {.main = Offer{first->prompt, Use{id, first->id}}};
    }
  }

  void consider_scripts() {
    if (who_.content.prompts.empty()) return;
    for_each_scripted(who_.place, state_, [&](const ObjectRef& object) {
      const std::string* prompt = script_prompt(who_.content, object);
      if (prompt && claim(who_.distance_to(object, state_), kUsualReach, object.id))
        best_ = {.main = Offer{*prompt, Use{object.id, ""}}};
    });
  }

  void consider_seats(std::span<const BodyKey> taken) {
    if (who_.traveler.seat != BodyKey{} || mobility_of(who_.place, who_.traveler).is_stunned) return;
    for (const Seat& seat : place_.all<Seat>()) {
      const float distance = distance_to_seat(who_.place, who_.traveler, seat);
      if (distance < INFINITY && !std::ranges::contains(taken, seat.key) &&
          claim(distance, seat.reach, place_.objects[seat.object].id))
        best_ = {.main = Offer{concat("Sit on ", seat.name), {}, seat.key}};
    }
  }

  void consider_props() {
    for (const LiveProp& prop : who_.place.props()) {
      if (prop.holder != PlayerId{} || !claim(who_.distance_to(prop), prop.prop->reach, prop.id)) continue;
      best_ = {.main = prop_offer("Pick up", prop, HandleProp::Move::Lift)};
      if (who_.props_tumble) best_.other = prop_offer("Push", prop, HandleProp::Move::Push);
    }
  }

 private:
  bool claim(float distance, float reach, const std::string& id) {
    if (distance > reach || distance >= nearest_) return false;
    const std::optional<ObjectRef> object = find_object(who_.place, state_, id);
    if (!object || !is_offered(state_, who_, *object)) return false;
    chosen_ = id;
    nearest_ = distance;
    return true;
  }

  const State& state_;
  const PlayerContext& who_;
  const Place& place_;
  Offers best_;
  std::string chosen_;
  float nearest_ = INFINITY;
};

/// A door in reach comes first, so that a prop can be carried through it.
Offers with_prop_in_hand(Offers around, const LiveProp& held, bool props_tumble) {
  Offer set_down = prop_offer("Set down", held, HandleProp::Move::SetDown);
  if (around.main) return {std::move(around.main), std::move(set_down)};
  if (!props_tumble) return {.main = std::move(set_down)};
  return {std::move(set_down), prop_offer("Throw", held, HandleProp::Move::Throw)};
}

}  // namespace

Offers find_offers(const State& state, const PlayerContext& who, std::span<const BodyKey> taken) {
  Search search(state, who);
  search.consider_pickups();
  search.consider_doors();
  search.consider_interactions();
  search.consider_scripts();
  if (const LiveProp* held = who.place.find_held_prop(who.player))
    return with_prop_in_hand(std::move(search).result(), *held, who.props_tumble);
  search.consider_seats(taken);
  search.consider_props();
  Offers offers = std::move(search).result();
  if (who.traveler.seat != BodyKey{})
    (offers.main ? offers.other : offers.main) = Offer{"Stand up", {}, who.traveler.seat};
  return offers;
}

const Interaction* find_interaction(const Place& place, const Use& use) {
  const Interactive* interactive = place.find<Interactive>(use.object);
  if (!interactive) return nullptr;
  const auto found = std::ranges::find(interactive->interactions, use.interaction, &Interaction::id);
  return found == interactive->interactions.end() ? nullptr : &*found;
}

bool is_available(const State& state, const PlayerContext& who, std::string_view object,
                  const Interaction& interaction) {
  const Place& place = who.place.place();
  if (const Door* door = place.find<Door>(object); door && is_workable(state, who, *door)) return false;
  if (interaction.once && is_spent(state, object, interaction.id)) return false;
  const auto gives_in_vain = [&](const Effect& effect) {
    const auto* give = std::get_if<effect::Give>(&effect.change);
    return give && effect.delay_ticks == 0 && effect.conditions.empty() && !is_free(state, give->item);
  };
  return holds(who.content, state, interaction.conditions, who.player) &&
         std::ranges::none_of(interaction.effects, gives_in_vain);
}

bool is_offered(const State& state, const PlayerContext& who, const ObjectRef& object) {
  return !is_hidden(object, state, who.player) && look_of(state, object.id, who.player).prompt != "";
}

const std::string* script_prompt(const Content& content, const ObjectRef& object) {
  const Scripted* scripted = object.find<Scripted>();
  const auto found = scripted ? content.prompts.find(scripted->script) : content.prompts.end();
  const bool has_own_offer = object.find<Interactive>() || object.find<Pickup>();
  return found == content.prompts.end() || has_own_offer ? nullptr : &found->second;
}

bool is_workable(const State& state, const PlayerContext& who, const Door& door) {
  return door.manual && holds(who.content, state, door.conditions, who.player);
}

float distance_to_door(const PlayerContext& who, const Door& door) {
  const Vec3 doorway = who.place.place().objects[door.object].pose.position;
  return std::min(who.distance_to(door.object), (doorway - who.center()).Length());
}

}  // namespace dw
