#include "simulation/simulation.h"

#include "core/check.h"
#include "core/profile.h"
#include "reflect/declare.h"
#include "simulation/motion/seats.h"
#include "simulation/rules/props.h"

namespace dw {
namespace {

/// Metres from the spawn to a newcomer.
constexpr float kScatterRadius = 0.9F;

/// Successive players stand a golden angle apart.
Vec3 scatter_of(PlayerId player) {
  constexpr float kGoldenAngle = 2.39996323F;
  const float angle = normalize_angle(kGoldenAngle * static_cast<float>(std::to_underlying(player) % 1024));
  return Vec3(JPH::Cos(angle), 0, JPH::Sin(angle)) * kScatterRadius;
}

}  // namespace

Simulation::Simulation(std::shared_ptr<const Content> content, SavedState saved, std::shared_ptr<PropSolver> solver)
    : content_(std::move(content)),
      tick_(saved.tick),
      state_(std::make_shared<State>(std::move(saved.state))),
      places_(*content_, *state_, std::move(saved.movement), std::move(solver)) {
  for (const auto& [key, row] : state_->all<Handling>()) {
    if (row.revision > saved.props_revision && row.value.holder == PlayerId{})
      places_.release(key.object, row.value, tick_);
  }
  for (size_t index = 0; index < places_.all().size(); ++index) places_.unseat_props({}, index, tick_);
}

Simulation::Simulation(const Simulation& source, std::shared_ptr<const Content> content, Movement movement)
    : content_(std::move(content)),
      tick_(source.tick_),
      state_(source.state_),
      places_(*content_, *state_, std::move(movement), source.places_.solver()) {}

State& Simulation::own_state() {
  if (state_.use_count() > 1) state_ = std::make_shared<State>(*state_);
  return *state_;
}

const Player* Simulation::find_player(PlayerId id) const {
  const std::optional<size_t> index = player_ids_.find(id);
  return index ? &players_[*index] : nullptr;
}

PlayerContext Simulation::context_of(const Player& player) const {
  return {*content_, live(player), player.id, player.traveler, places_.solver() != nullptr, this};
}

const Place& Simulation::place_for(const Journey& journey) const {
  const Place* saved = journey.whereabouts ? content_->find_place(journey.whereabouts->place) : nullptr;
  return saved ? *saved : *content_->find_place(content_->entry);
}

void Simulation::tune(Player& player) const {
  static const Type<Mobility> type = Mobility::type();
  player.traveler.mobility.reset();
  const Tuning* tuning = state_->find<Tuning>(of_player(player.id));
  if (!tuning || !content_->has_scripts) return;
  const json::value keys = parse_json(tuning->json).value_or(json::object());
  Mobility mobility = content_->mobility;
  Reading reading(keys);
  type.read(reading.root(), mobility);
  if (reading.result()) player.traveler.mobility = mobility;
}

void Simulation::obey(const Order& order) {
  Player* player = own_player(order.player);
  if (!player) return;
  if (const auto* destination = std::get_if<Destination>(&order.what)) player->crossing = *destination;
  if (const auto* push = std::get_if<Order::Push>(&order.what); push && !player->crossing) {
    player->traveler = pushed(live(*player), player->traveler, Vec3(push->velocity));
  }
  Traveler& traveler = player->traveler;
  if (const auto* play = std::get_if<Order::Play>(&order.what)) {
    traveler.cue = play->cue;
    traveler.cue_began = play->cue == CueKey{} ? 0 : traveler.tick + 1;
    player->is_restyled = true;
  }
  if (const auto* sit = std::get_if<Order::Sit>(&order.what); sit && !player->crossing) {
    if (sit->seat == BodyKey{} && traveler.seat != BodyKey{}) stand_up(live(*player), traveler);
    if (!is_taken(sit->seat, *player)) traveler.seat = sit->seat;
    player->is_restyled = true;
  }
}

bool Simulation::is_taken(BodyKey seat, const Player& player) const {
  return seat != BodyKey{} && std::ranges::any_of(players_, [&](const Player& other) {
           return other.traveler.seat == seat && other.id != player.id;
         });
}

void Simulation::notice_markers(const Player& player, Tick first) {
  const Traveler& traveler = player.traveler;
  const Cue* cue = content_->has_scripts ? content_->cues->find(traveler.cue) : nullptr;
  if (!cue || traveler.tick < traveler.cue_began) return;
  const Tick began = traveler.cue_began;
  cue->for_each_marker(std::max(first, began) - began, traveler.tick + 1 - began,
                       [&](const CueMarker& marker, Tick at) {
                         if (!marker.name.empty() && incidents_.size() < kMaxIncidents)
                           incidents_.push_back({"", {player.id, ""}, marker_event(*cue, marker), began + at});
                       });
}

void Simulation::move_to(Player& player, const Place& place) const {
  const LivePlace* live = places_.find(place.id);
  DW_CHECK(live && &live->place() == &place);
  player.place = &place;
  player.place_index = static_cast<uint32_t>(live - places_.all().data());
}

void Simulation::enter(PlayerId id, const Journey& journey, uint64_t visit) {
  Player player{.id = id, .name = journey.name, .visit = visit};
  move_to(player, place_for(journey));
  const LivePlace& place = live(player);
  const std::optional<Whereabouts>& saved = journey.whereabouts;
  if (!saved || saved->place != place.place().id) {
    player.traveler = spawn_traveler(place, tick_, scatter_of(id));
  } else if (place.find_body(saved->platform)) {
    player.traveler = resume_traveler(place, tick_, Vec3(saved->seat), saved->platform, saved->yaw);
  } else {
    player.traveler = resume_traveler(place, tick_, Vec3(saved->position), {}, saved->yaw);
  }
  player.in_portal = is_in_portal(*content_, *state_, place, player);
  enter(std::move(player));
}

void Simulation::enter(Player player) {
  DW_CHECK(player.id != PlayerId{} && player.place);
  move_to(player, *player.place);
  tune(player);
  player.trail.assign(content_->actions.empty() ? 0 : kTrackHistoryTicks + 1,
                      to_float3(position_in(live(player), player.traveler)));
  if (Player* known = own_player(player.id)) {
    *known = std::move(player);
  } else {
    const PlayerId id = player.id;
    player_ids_.insert(id, players_, std::move(player));
  }
  ++comings_and_goings_;
}

void Simulation::cross(PlayerId id) {
  const Player* waiting = find_player(id);
  DW_CHECK(waiting && waiting->crossing);
  const Destination to = *waiting->crossing;
  const Place& place = *content_->find_place(to.place);
  if (const std::optional<PropState> prop = put_down(*waiting); prop && &place != waiting->place) places_.put(*prop);

  Player arrived{.id = id, .name = waiting->name, .visit = waiting->visit};
  move_to(arrived, place);
  const Vec3 feet = to.position ? Vec3(*to.position) : place.spawn;
  arrived.traveler = place_traveler(live(arrived), tick_, feet, to.yaw.value_or(place.spawn_yaw));
  enter(std::move(arrived));
}

void Simulation::leave(PlayerId id) {
  const Player* player = find_player(id);
  if (!player) return;
  // The rows let go of it when they are next settled.
  if (const std::optional<PropState> prop = put_down(*player)) places_.put(*prop);
  player_ids_.extract(id, players_);
  ++comings_and_goings_;
}

std::optional<PropState> Simulation::put_down(const Player& player) const {
  const LiveProp* prop = live(player).find_held_prop(player.id);
  if (!prop) return std::nullopt;
  return PropState{.id = prop->id,
                   .place = player.place->id,
                   .placement = abandon_prop(context_of(player), *prop),
                   .tick = tick_,
                   .home = prop->state.home};
}

void Simulation::use_cells(std::shared_ptr<const Place> place) {
  const Place& next = *place;
  Content content = *content_;
  find_sorted(content.places, next.id)->place = std::move(place);
  const auto earlier = std::exchange(content_, std::make_shared<const Content>(std::move(content)));
  const LivePlace before = places_.replace(*content_, next, *state_);
  for (Player& player : players_) {
    if (player.place != &before.place()) continue;
    move_to(player, next);
    const bool has_waited = !has_ground(before, player.traveler);
    player.traveler = carry_over(player.traveler, before, live(player));
    // A teleport or a respawn has put it there blindly.
    if (has_waited && find_penetration(live(player), player.traveler))
      player.traveler = moved_aside(live(player), player.traveler);
  }
}

bool Simulation::step(PlayerId id, Input input, Tick tick) {
  DW_ZONE();
  Player* player = own_player(id);
  DW_CHECK(player && tick > player->traveler.tick);
  const LivePlace& place = live(*player);
  const MotorState before = player->traveler.motor;
  const bool was_acting = player->traveler.cue != CueKey{} || std::exchange(player->is_restyled, false);
  const Tick unstepped = player->traveler.tick + 1;
  const Tick first = std::max(unstepped, tick - std::min(tick, kTrackHistoryTicks));
  if (player->crossing || !has_ground(place, player->traveler)) {
    // It hangs where it is, since a portal may well be a hole in the floor, and a solo room loads as its client does.
    player->traveler.motor.velocity = {0, 0, 0};
    player->traveler.tick = tick;
  } else {
    if (is_taken(input.seat, *player)) input.seat = {};
    step_traveler(place, player->traveler, input, tick);
    if (player->traveler.cue != CueKey{}) notice_markers(*player, unstepped);
    if (notice_volumes(*content_, *state_, place, *player, incidents_)) ++trigger_exits_;
    // It waits on the threshold. If the other side never comes, it is stored there, and can walk in again or away.
    if (player->crossing) player->traveler.motor = before;
  }
  for (Tick each = first; each <= tick && !player->trail.empty(); ++each) {
    player->trail[each % player->trail.size()] = to_float3(position_in(place, player->traveler));
  }
  return player->traveler.motor != before || was_acting;
}

void Simulation::apply(std::span<const Row> rows, Settled settled) {
  DW_ZONE();
  DW_CHECK(settled.incidents <= incidents_.size() && settled.comings_and_goings <= comings_and_goings_);
  incidents_.erase(incidents_.begin(), incidents_.begin() + static_cast<ptrdiff_t>(settled.incidents));
  settled_.comings_and_goings = std::max(settled_.comings_and_goings, settled.comings_and_goings);
  settled_.trigger_exits = std::max(settled_.trigger_exits, settled.trigger_exits);

  std::vector<Upheaval> upheavals(places_.all().size());
  for (const Row& row : rows) {
    const Row replaced = own_state().apply(row);
    places_.follow(*state_, replaced, row, upheavals);
    const auto* handling = std::get_if<Handling>(&row.value);
    if (handling && handling->holder == PlayerId{} && !row.is_erased) places_.release(row.key.object, *handling, tick_);
  }
  for (const Row& row : rows) {
    if (row.is_erased && std::holds_alternative<Spawned>(row.value)) places_.forget(row.key.object);
    Player* tuned = std::holds_alternative<Tuning>(row.value) ? own_player(row.key.player) : nullptr;
    if (tuned) tune(*tuned);
  }
  for (size_t index = 0; index < upheavals.size(); ++index) recover_from(upheavals[index], index);
}

/// Lets go of what rode on the bodies that are gone.
void Simulation::recover_from(const Upheaval& upheaval, size_t place_index) {
  if (!upheaval.needs_rebuild && !upheaval.bounds.IsValid()) return;
  const LivePlace& place = places_.all()[place_index];
  std::vector<Body> gone = upheaval.gone;
  std::ranges::copy_if(place.bodies(), std::back_inserter(gone), &Body::is_absent);
  places_.unseat_props(gone, place_index, tick_);

  const std::optional<LivePlace> before =
      upheaval.needs_rebuild ? std::optional(places_.rebuild(place_index, *state_, tick_)) : std::nullopt;
  for (Player& player : players_) {
    if (player.place_index != place_index || player.traveler.motor.support == BodyKey{}) continue;
    player.traveler = carry_over(player.traveler, upheaval.gone);
    if (before) player.traveler = carry_over(player.traveler, *before, place);
  }
}

}  // namespace dw
