#include "simulation/simulation.h"

#include "core/check.h"
#include "core/sorted.h"
#include "simulation/motion/steering.h"
#include "simulation/props.h"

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

std::string describe_exactly(const Visitor& visitor) {
  BitWriter bits;
  bits.bits(std::to_underlying(visitor.id), 32);
  write_traveler(bits, visitor.traveler);
  bits.flag(visitor.in_portal);
  std::string text =
      concat(as_text(bits.bytes()), visitor.place->id, "\n", visitor.crossing.value_or(Destination()).place);
  for (const std::string& trigger : visitor.triggers) text += concat("\n", trigger);
  return text;
}

}  // namespace

Result<Simulation> Simulation::open(std::shared_ptr<const Content> content, SharedState shared,
                                    std::shared_ptr<PropSolver> solver) {
  DW_TRY(shared.story.belongings.check_against(*content));
  return Simulation(std::move(content), std::move(shared), std::move(solver));
}

Simulation::Simulation(std::shared_ptr<const Content> content, SharedState shared, std::shared_ptr<PropSolver> solver)
    : content_(std::move(content)), solver_(std::move(solver)), shared_(std::move(shared)) {
  rebuild_places();
}

std::vector<LivePlace> Simulation::rebuild_places() {
  std::vector<LivePlace> places;
  places.reserve(content_->places.size());
  for (const PlaceEntry& entry : content_->places)
    places.emplace_back(*content_, *entry.place, story(), shared_.movement);
  return std::exchange(places_, std::move(places));
}

size_t Simulation::index_of(std::string_view place_id) const {
  return static_cast<size_t>(position_of(content_->places, place_id) - content_->places.begin());
}

const Visitor* Simulation::find_visitor(PlayerId player) const { return find_sorted(visitors_, player); }

Agent Simulation::agent_of(const Visitor& visitor) const {
  return {*content_, live(*visitor.place), visitor.id, visitor.traveler, solver_ != nullptr};
}

const Place& Simulation::place_for(const Journey& journey) const {
  const Place* saved = journey.whereabouts ? content_->find_place(journey.whereabouts->place) : nullptr;
  return saved ? *saved : *content_->find_place(content_->entry);
}

void Simulation::enter(PlayerId player, const Journey& journey) {
  const LivePlace& place = live(place_for(journey));
  const std::optional<Whereabouts>& saved = journey.whereabouts;
  Traveler traveler;
  if (!saved || saved->place != place.place().id) {
    traveler = spawn_traveler(place, tick(), scatter_of(player));
  } else if (place.find_body(saved->platform)) {
    traveler = resume_traveler(place, tick(), Vec3(saved->seat), saved->platform, saved->yaw);
  } else {
    traveler = resume_traveler(place, tick(), Vec3(saved->position), {}, saved->yaw);
  }
  Visitor& visitor =
      put_sorted(visitors_, {.id = player, .name = journey.name, .place = &place.place(), .traveler = traveler});
  visitor.in_portal = is_in_portal(*content_, story(), place, visitor);
}

void Simulation::enter(Visitor visitor) { put_sorted(visitors_, std::move(visitor)); }

void Simulation::cross(PlayerId player) {
  Visitor& visitor = *find_sorted(visitors_, player);
  const Destination to = *visitor.crossing;
  const Place& place = *content_->find_place(to.place);
  if (&place != visitor.place) put_down_prop(visitor);
  const Vec3 feet = to.position ? Vec3(*to.position) : place.spawn;
  const Traveler traveler = place_traveler(live(place), tick(), feet, to.yaw.value_or(place.spawn_yaw));
  visitor = {.id = player, .name = std::move(visitor.name), .place = &place, .traveler = traveler};
}

void Simulation::leave(PlayerId player) {
  if (const Visitor* visitor = find_visitor(player)) put_down_prop(*visitor);
  erase_sorted(visitors_, player);
}

/// Only notes where it will lie. The story lets go of it when it is next settled.
void Simulation::put_down_prop(const Visitor& visitor) {
  const Handling* handling = story().prop_held_by(visitor.id);
  const LiveProp* prop = handling ? live(*visitor.place).find_prop(handling->id) : nullptr;
  if (!prop) return;
  record({.id = prop->id,
          .place = visitor.place->id,
          .placement = abandon_prop(agent_of(visitor), *prop),
          .tick = tick()});
}

void Simulation::advance_tick() {
  ++shared_.tick;
  std::vector<Track> tracks;
  for (LivePlace& place : places_) {
    steer(*content_, story(), place, visitors_, tick(), tracks);
    if (solver_ && !place.props().empty()) tumble_props(place);
  }
  for (const Track& track : tracks) put_sorted(changed_.tracks, put_sorted(shared_.movement.tracks, track));
}

void Simulation::tumble_props(LivePlace& place) {
  std::vector<Shover> shovers;
  for (const Visitor& visitor : visitors_) {
    if (visitor.place != &place.place()) continue;
    Traveler now = visitor.traveler;
    now.tick = tick();
    const Vec3 carried = Vec3(now.motor.carry) + velocity_of(place, now.motor.support, tick() - 1);
    shovers.push_back({visitor.id, position_in(place, now), Vec3(now.motor.velocity) + carried});
  }
  if (shovers.empty()) return;

  std::vector<PropState> states;
  solver_->step(place, tick(), shovers, states);
  for (PropState& state : states) {
    if (!is_sound(state) || place.resolve(state.placement, tick()).position.GetY() < place.place().fall_limit) {
      state = {.id = state.id, .placement = Placement::of(place.find_prop(state.id)->home)};
    }
    state.place = place.place().id;
    state.tick = tick();
    record(state);
  }
}

void Simulation::record(const PropState& state) {
  places_[index_of(state.place)].update(state);
  put_sorted(changed_.props, put_sorted(shared_.movement.props, state));
}

bool Simulation::step(PlayerId player, Input input, Tick tick) {
  Visitor* visitor = find_sorted(visitors_, player);
  DW_CHECK(visitor && tick > visitor->traveler.tick);
  const LivePlace& place = live(*visitor->place);
  const MotorState before = visitor->traveler.motor;
  if (visitor->crossing) {
    // It hangs where it is, since a portal may well be a hole in the floor.
    visitor->traveler.motor.velocity = {0, 0, 0};
    visitor->traveler.tick = tick;
  } else {
    step_traveler(place, visitor->traveler, input, tick);
    notice_volumes(*content_, story(), place, *visitor, cues_);
    // It waits on the threshold. If the other side never comes, it is stored there, and can walk in again or away.
    if (visitor->crossing) visitor->traveler.motor = before;
  }
  return visitor->traveler.motor != before;
}

Digest Simulation::state_hash() const {
  std::string state = concat(content_->hash.hex(), as_text(encode_shared_state(shared_)));
  for (const Visitor& visitor : visitors_) state += describe_exactly(visitor);
  for (const Cue& cue : cues_) state += concat("\n", cue.trigger, "\n", std::to_underlying(cue.cause.player));
  return sha256(state);
}

}  // namespace dw
