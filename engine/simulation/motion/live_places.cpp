#include "simulation/motion/live_places.h"

#include "core/check.h"
#include "core/profile.h"
#include "simulation/motion/acting.h"
#include "simulation/motion/ground.h"
#include "simulation/motion/steering.h"

namespace dw {
namespace {

/// Metres: the sphere under a prop's middle that feels the ground for it.
constexpr Capsule kPropFoot{.radius = 0.05F};

/// What the last of the shovers carries.
void add_items(const Content& content, const LivePlace& place, const State& state, const Player& player,
               std::vector<Shover>& shovers) {
  const Shover body = shovers.back();
  for (const Item* item : carried_by(content, state, player.id)) {
    const Attachment* attachment = content.rig->find_attachment(item->equipment->attachment);
    if (!attachment || !attachment->pushes_props) continue;
    const auto index = static_cast<size_t>(attachment - content.rig->attachments.data());
    // An input is stepped after its tick, by when a platform has moved on.
    const Vec3 carried = body.center - position_in(place, player.traveler);
    for (const auto& [center, radius, swing] : item_spheres(place, player.traveler, index, player.traveler.tick))
      shovers.push_back({player.id, center + carried, body.velocity + swing, {.radius = radius}});
  }
}

}  // namespace

LivePlaces::LivePlaces(const Content& content, const State& state, Movement movement,
                       std::shared_ptr<PropSolver> solver)
    : content_(&content), solver_(std::move(solver)), movement_(std::move(movement)) {
  const auto is_despawned = [&](const auto& entry) {
    return entry.id.contains('\t') && !state.find<Spawned>(of_object(entry.id));
  };
  std::erase_if(movement_.tracks, is_despawned);
  std::erase_if(movement_.props, is_despawned);
  std::erase_if(movement_.courses, is_despawned);

  places_.reserve(content.places.size());
  for (const PlaceEntry& entry : content.places) {
    DW_CHECK(entry.place);
    for (const LiveProp& prop : places_.emplace_back(content, *entry.place, state, movement_).props()) {
      PropState* stored = find_sorted(movement_.props, prop.id);
      if (stored && stored->home == 0) stored->home = prop.state.home;
    }
  }
}

const LivePlace* LivePlaces::find(std::string_view place_id) const {
  const PlaceEntry* entry = find_sorted(content_->places, place_id);
  return entry ? &places_[entry - content_->places.data()] : nullptr;
}

void LivePlaces::advance(const State& state, std::span<const Player> players, Tick tick) {
  DW_ZONE();
  std::vector<Track> tracks;
  for (LivePlace& place : places_) {
    steer(place, players, tick, tracks);
    if (solver_ && !place.props().empty()) tumble_props(place, state, players, tick);
  }
  for (const Track& track : tracks) put_sorted(changed_.tracks, put_sorted(movement_.tracks, track));

  if (!errands_ && !state.all<Goal>().empty()) errands_ = std::make_shared<Errands>();
  std::vector<Course> courses;
  if (errands_) errands_->advance(places_, state, movement_, players, tick, courses);
  for (const Course& course : courses) {
    put_sorted(changed_.courses, put_sorted(movement_.courses, course));
    const auto index = static_cast<size_t>(find(course.place) - places_.data());
    Upheaval upheaval;
    places_[index].update(course, upheaval);
    if (upheaval.needs_rebuild) rebuild(index, state, tick);
  }
  versions_.tracks += tracks.size() + courses.size();
}

void LivePlaces::tumble_props(LivePlace& place, const State& rows, std::span<const Player> players, Tick tick) {
  std::vector<Shover> shovers;
  shovers.reserve(players.size());
  for (const Player& player : players) {
    if (player.place != &place.place()) continue;
    Traveler now = player.traveler;
    now.tick = tick;
    const Vec3 carried = Vec3(now.motor.carry) + place.velocity_of(now.motor.support, tick - 1);
    shovers.push_back({player.id, position_in(place, now), Vec3(now.motor.velocity) + carried});
    if (content_->rig && (gait_speed(now) > 0 || now.cue != CueKey{}))
      add_items(*content_, place, rows, player, shovers);
  }
  if (shovers.empty()) return;

  carry_props(place, tick);
  std::vector<PropState> states;
  solver_->step(place, tick, shovers, states);
  for (PropState& state : states) {
    if (!state.is_valid() || place.resolve(state.placement, tick).position.GetY() < place.place().fall_limit) {
      state = {.id = state.id, .placement = Placement::of(place.find_prop(state.id)->home)};
    }
    state.tick = tick;
    put(place, std::move(state));
  }
}

/// The ground acts on a prop as it does on a traveler.
void LivePlaces::carry_props(LivePlace& place, Tick tick) {
  if (!has_active_ground(place)) return;
  for (const LiveProp& prop : place.props()) {
    if (prop.holder != PlayerId{}) continue;
    const Pose pose = place.resolve(prop.state.placement, tick - 1);
    const AABox bounds = prop.prop->bounds.Transformed(pose.matrix());
    const Vec3 foot = bounds.GetCenter() - Vec3(0, bounds.GetExtent().GetY() - kPropFoot.radius, 0);
    MotorInput input;
    if (!feel_ground(place, kPropFoot, foot, tick - 1, input) || (input.drift.IsNearZero() && !input.jump)) continue;
    const Vec3 velocity = horizontal(input.drift) + Vec3(0, input.jump ? input.jump_speed : prop.state.velocity.y, 0);
    put(place, {.id = prop.id,
                .placement = Placement::of(pose),
                .velocity = to_float3(velocity),
                .asleep = false,
                .tick = tick - 1});
  }
}

void LivePlaces::put(LivePlace& place, PropState state) {
  state.place = place.place().id;
  if (const LiveProp* prop = place.find_prop(state.id)) state.home = prop->state.home;
  place.update(state);
  put_sorted(changed_.props, put_sorted(movement_.props, std::move(state)));
  ++versions_.props;
}

void LivePlaces::put(PropState state) {
  const LivePlace* place = find(state.place);
  if (place && place->find_prop(state.id)) return put(places_[place - places_.data()], std::move(state));
  put_sorted(movement_.props, std::move(state));
  ++versions_.props;
}

void LivePlaces::release(const std::string& prop, const Handling& handling, Tick tick) {
  const LivePlace* place = find(handling.place);
  if (!place || !place->find_prop(prop)) return;
  PropState state{.id = prop, .place = handling.place, .placement = handling.from, .tick = tick};
  if (solver_) {
    state.placement = Placement::of(place->resolve(handling.from, tick));
    state.velocity = to_float3(Vec3(handling.velocity) + place->velocity_of(handling.from.support, tick));
    state.asleep = false;
  }
  put(std::move(state));
}

void LivePlaces::forget(const std::string& id) {
  movement_.forget(id);
  changed_.forget(id);
}

void LivePlaces::follow(const State& state, const Row& replaced, const Row& row, std::span<Upheaval> upheavals) {
  for (size_t index = 0; index < places_.size(); ++index)
    places_[index].follow(*content_, state, movement_, replaced, row, upheavals[index]);
}

LivePlace LivePlaces::rebuild(size_t index, const State& state, Tick tick) {
  DW_CHECK(index < places_.size());
  LivePlace before = std::exchange(places_[index], LivePlace(*content_, places_[index].place(), state, movement_));
  unseat_props(before.bodies(), index, tick);
  return before;
}

LivePlace LivePlaces::replace(const Content& content, const Place& place, const State& state) {
  content_ = &content;
  return std::exchange(places_[find(place.id) - places_.data()], LivePlace(content, place, state, movement_));
}

void LivePlaces::unseat_props(std::span<const Body> before, size_t index, Tick tick) {
  LivePlace& place = places_[index];
  for (const LiveProp& prop : place.props()) {
    const Placement& placement = prop.state.placement;
    const Body* support = place.find_body(placement.support);
    if (placement.support == BodyKey{} || (support && !support->is_absent)) continue;
    // With no solver to let it fall, or nowhere to fall from, it goes back to where it began.
    const auto former = std::ranges::find(before, placement.support, &Body::key);
    const bool falls = solver_ && former != before.end();
    const Pose pose = falls ? former->pose_at(tick) * placement.pose() : prop.home;
    put(place, {.id = prop.id, .placement = Placement::of(pose), .asleep = !falls, .tick = tick});
  }
}

}  // namespace dw
