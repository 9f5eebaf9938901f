#include "simulation/motion/live_place.h"

#include "core/check.h"
#include "core/sorted.h"

namespace dw {
namespace {

Track track_of(const Movement& movement, const std::string& id, Track::Span untouched) {
  const Track* stored = find_sorted(movement.tracks, id);
  return stored ? *stored : Track{id, {untouched}};
}

/// Never zero. Rounded, so that no build's arithmetic changes it.
uint32_t stamp_of(const std::string& place, const Pose& home) {
  const Placement at = Placement::of(home);
  std::string text = place;
  for (const float value :
       {at.position.x, at.position.y, at.position.z, at.rotation[0], at.rotation[1], at.rotation[2], at.rotation[3]}) {
    text += concat(' ', static_cast<int64_t>(std::round(value * 1021)));
  }
  return std::to_underlying(body_key(text));
}

AABox range_of(const Body& body) {
  AABox range(body.rest.position, body.rest.position);
  float radius = body.solid->radius;
  if (body.door) radius += 2 * body.door->hinge.Length() + body.door->slide.Length();
  if (body.route) {
    for (const Float3& stop : body.route->stops) range.Encapsulate(body.rest.position + Vec3(stop));
  }
  if (body.course) {
    for (const Waypoint& point : body.course->waypoints) range.Encapsulate(Vec3(point.position));
  }
  range.ExpandBy(Vec3::sReplicate(radius));
  return range;
}

const Solid& no_solid() {
  static const Solid empty{build_collision_set({})};
  return empty;
}

Pose pose_on(const Waypoint& point, const Pose& rest) {
  return {Vec3(point.position), yaw_rotation(point.turn) * rest.rotation};
}

/// The last way that has any length on the ground, or nothing.
std::optional<Vec3> heading_on(const Route& route, Route::Leg leg) {
  const size_t count = route.stops.size();
  const size_t latest = leg.ticks < route.wait_ticks ? leg.stop + count - 1 : leg.stop;
  for (size_t back = 0; back < count; ++back) {
    const Vec3 way = horizontal(route.way_from((latest + count - back) % count));
    if (!way.IsNearZero()) return way;
  }
  return std::nullopt;
}

}  // namespace

int64_t Body::phase_at(Tick tick) const {
  return door ? std::clamp<int64_t>(track.phase_at(tick), 0, door->ticks) : track.phase_at(tick);
}

Pose Body::pose_at(Tick tick, float blend) const {
  if (course) return pose_on(course->at(tick, blend), rest);
  const int8_t rate = track.span_at(tick).rate;
  const int64_t phase = track.phase_at(tick);
  if (rate < 0 && blend > 0) return pose_at_phase(phase - 1, 1 - blend);
  return pose_at_phase(phase, rate > 0 ? blend : 0);
}

Pose Body::pose_at_phase(int64_t phase, float blend) const {
  if (route) return {rest.position + route->offset_at(phase, blend), rest.rotation};
  if (!door) return rest;
  const float open =
      smoothstep(std::clamp((static_cast<float>(phase) + blend) / static_cast<float>(door->ticks), 0.F, 1.F));
  const Quat turn = yaw_rotation(door->swing * open);
  return rest * Pose{door->hinge - turn * door->hinge + door->slide * open, turn};
}

LivePlace::LivePlace(const Content& content, const Place& place, const State& state, const Movement& movement,
                     PlayerId viewer)
    : place_(&place), mobility_(content.mobility), cues_(content.cues), collision_(place.collision) {
  add_mechanisms(content, state, movement);
  add_moved(movement);
  authored_bodies_ = bodies_.size();

  for (const Npc& npc : place.all<Npc>()) {
    const Object& object = place.objects[npc.object];
    add_npc({.npc = &npc, .track = {object.id, {{.rate = 1}}}, .object = &object, .rest = object.pose}, state,
            movement);
  }
  for (const Prop& prop : place.all<Prop>()) {
    const Object& object = place.objects[prop.object];
    add_prop({.id = object.id, .object = &object, .prop = &prop, .home = object.pose}, state, movement);
  }
  for (const Template& source : place.templates) {
    const auto spawned = spawned_from(state, source.id, place.id);
    // A revision may have lowered the limit, which leaves the oldest dormant.
    for (const auto* row : std::span(spawned).last(std::min<size_t>(spawned.size(), source.limit))) {
      add_spawned(row->first.object, row->second.value, source, state, movement);
    }
  }
  leave_out_hidden(state);
  if (viewer != PlayerId{}) dress(state, viewer);
}

void LivePlace::add_mechanisms(const Content& content, const State& state, const Movement& movement) {
  const Place& place = *place_;
  const auto authored = [&](const auto& role) {
    const Object& object = place.objects[role.object];
    return Body{.id = object.id,
                .key = role.key,
                .object = &object,
                .solid = &role.solid,
                .rest = object.pose,
                .is_on = is_on(content, state, object.id)};
  };
  const auto starts_on = [&](const Body& body) { return is_on(content, State(), body.id); };
  for (const Platform& platform : place.all<Platform>()) {
    Body body = authored(platform);
    body.route = &platform.route;
    body.track.spans = {{.rate = starts_on(body) ? int8_t{1} : int8_t{0}}};
    add_body(std::move(body), movement);
  }
  for (const Door& door : place.all<Door>()) {
    Body body = authored(door);
    body.door = &door;
    body.track.spans = {{.phase = starts_on(body) ? door.ticks : 0}};
    add_body(std::move(body), movement);
  }
}

void LivePlace::add_moved(const Movement& movement) {
  const size_t before = bodies_.size();
  for (const Course& course : movement.courses) {
    const Object* object = course.place == place_->id ? place_->find_object(course.id) : nullptr;
    if (!object || !can_slide(*place_, *object) || bodies_.size() == before + kMaxMovedPerPlace) continue;
    const Movable* movable = place_->components.find<Movable>(place_->index_of(*object));
    add_body({.id = object->id,
              .key = body_key(object->id),
              .object = object,
              .solid = movable ? &movable->lifted : &no_solid(),
              .rest = object->pose,
              .track = {.spans = {{}}},
              .course = course},
             movement);
  }
}

void LivePlace::add_npc(LiveNpc npc, const State& state, const Movement& movement) {
  const std::string id = npc.track.id;
  const RowTable<Conversation>& talks = state.all<Conversation>();
  const auto talk =
      std::ranges::find(talks, id, [](const auto& row) -> const std::string& { return row.second.value.npc; });
  if (talk != talks.end()) npc.listener = talk->first.player;
  npc.key = body_key(id);
  npc.track = track_of(movement, id, npc.track.spans.front());
  npc.course = course_of(movement, id);
  npcs_.push_back(std::move(npc));
}

void LivePlace::leave_out_hidden(const State& state) {
  for (const auto& [key, row] : state.owned_by<Showing>(PlayerId{})) {
    const Object* object = row.value.is_shown ? nullptr : place_->find_object(key.object);
    if (object) hidden_.push_back(place_->index_of(*object));
  }
  std::vector<uint32_t> lifted;
  const auto lift = [&](uint32_t object) {
    if (const Movable* movable = place_->components.find<Movable>(object)) lifted.append_range(movable->colliders);
  };
  std::ranges::for_each(hidden_, lift);
  for (Body& body : bodies_) {
    if (body.course && !body.source) lift(place_->index_of(*body.object));
    body.is_absent = shown_by_script(*place_, *body.object, body.id, state, {}) == false;
    if (body.is_absent) body.solid = &no_solid();
  }
  if (!lifted.empty()) collision_ = leave_out(*place_->collision, std::move(lifted));
}

void LivePlace::dress(const State& state, PlayerId viewer) {
  dresses_.clear();
  badges_.clear();
  for (const PlayerId owner : {PlayerId{}, viewer}) {
    for (const auto& [key, row] : state.owned_by<Showing>(owner)) dresses_[key.object].is_shown = row.value.is_shown;
    for (const auto& [key, row] : state.owned_by<Look>(owner))
      dresses_[key.object].look = look_of(state, key.object, viewer);
  }
  for (const auto& [key, row] : state.all<Badge>()) badges_[key.player] = row.value;
}

std::optional<Course> LivePlace::course_of(const Movement& movement, const std::string& id) const {
  const Course* course = find_sorted(movement.courses, id);
  return course && course->place == place_->id ? std::optional(*course) : std::nullopt;
}

void LivePlace::add_body(Body body, const Movement& movement) {
  DW_CHECK(bodies_.size() < kMaxBodiesPerPlace);
  body.track = track_of(movement, body.id, body.track.spans.front());
  body.range = range_of(body);
  bodies_.push_back(std::move(body));
}

void LivePlace::add_prop(LiveProp prop, const State& state, const Movement& movement) {
  const uint32_t home = stamp_of(place_->id, prop.home);
  const PropState* moved = find_sorted(movement.props, prop.id);
  // A creator who moves a prop means it to be there.
  const bool counts = moved && moved->place == place_->id && (moved->home == home || moved->home == 0);
  prop.state = counts ? *moved : PropState{prop.id, place_->id, Placement::of(prop.home)};
  prop.state.home = home;
  const Handling* handling = state.find<Handling>(of_object(prop.id));
  if (handling && handling->place == place_->id) prop.holder = handling->holder;
  put_sorted(props_, std::move(prop));
}

void LivePlace::add_spawned(const std::string& id, const Spawned& spawned, const Template& source, const State& state,
                            const Movement& movement) {
  const Pose pose = rest_pose(source, spawned);
  if (const Npc* npc = source.find<Npc>()) {
    const Track track{id, {{.tick = spawned.tick, .rate = 1}}};
    return add_npc({.npc = npc, .track = track, .object = &source.object, .source = &source, .rest = pose}, state,
                   movement);
  }
  if (const Prop* prop = source.find<Prop>()) {
    return add_prop({.id = id, .object = &source.object, .source = &source, .prop = prop, .home = pose}, state,
                    movement);
  }
  add_body({.id = id,
            .key = body_key(id),
            .object = &source.object,
            .source = &source,
            .route = source.find<Platform>() ? &source.find<Platform>()->route : nullptr,
            .solid = &source.solid,
            .rest = pose,
            .track = {.spans = {{.tick = spawned.tick, .rate = 1}}},
            .course = source.find<Platform>() ? std::nullopt : course_of(movement, id)},
           movement);
}

const Body* LivePlace::find_body(BodyKey key) const {
  const auto found = std::ranges::find(bodies_, key, &Body::key);
  return found == bodies_.end() ? nullptr : &*found;
}

const LiveProp* LivePlace::find_prop(std::string_view id) const { return find_sorted(props_, id); }

const LiveNpc* LivePlace::find_npc(std::string_view id) const {
  const auto found =
      std::ranges::find(npcs_, id, [](const LiveNpc& npc) -> const std::string& { return npc.track.id; });
  return found == npcs_.end() ? nullptr : &*found;
}

const LivePlace::Dress* LivePlace::find_dress(std::string_view id) const {
  const auto found = dresses_.find(id);
  return found == dresses_.end() ? nullptr : &found->second;
}

bool LivePlace::is_absent(uint32_t object) const {
  for (std::optional<uint32_t> index = object; index && !hidden_.empty(); index = place_->object(*index).carrier) {
    if (std::ranges::binary_search(hidden_, *index)) return true;
  }
  return false;
}

const Body* LivePlace::carrier_of(uint32_t object) const {
  for (std::optional<uint32_t> index = object; index; index = place_->object(*index).carrier) {
    const auto body = std::ranges::find(bodies_, &place_->object(*index), &Body::object);
    if (body != bodies_.end()) return &*body;
  }
  return nullptr;
}

Pose LivePlace::carried(uint32_t object, const Pose& pose, Tick tick, float blend) const {
  const Body* body = carrier_of(object);
  return body ? body->pose_at(tick, blend) * (body->rest.inverse() * pose) : pose;
}

Pose LivePlace::object_pose(uint32_t object, Tick tick, float blend) const {
  const Object& authored = place_->object(object);
  if (!authored.moves && !authored.carrier && !authored.is_dynamic) return authored.pose;
  const auto npc = authored.moves ? std::ranges::find(npcs_, &authored, &LiveNpc::object) : npcs_.end();
  if (npc != npcs_.end()) return stance_of(*npc, tick, blend).pose;
  return carried(object, authored.pose, tick, blend);
}

NpcStance LivePlace::stance_of(const LiveNpc& npc, Tick tick, float blend) const {
  if (npc.course) {
    const auto [from, to] = npc.course->leg_at(tick);
    const float speed =
        &from == &to ? 0 : (Vec3(to.position) - Vec3(from.position)).Length() / static_cast<float>(to.tick - from.tick);
    // It faces along each leg, where anything else turns on the way.
    return {pose_on({tick, npc.course->at(tick, blend).position, from.turn}, npc.rest), speed * kTicksPerSecond};
  }
  NpcStance stance{npc.rest};
  if (const std::optional<Route>& route = npc.npc->route) {
    const bool running = npc.track.span_at(tick).rate > 0;
    const int64_t phase = npc.track.phase_at(tick);
    const Route::Leg leg = route->leg_at(phase);
    stance.pose.position += route->offset_at(phase, running ? blend : 0);
    if (const std::optional<Vec3> way = heading_on(*route, leg)) stance.pose.rotation = yaw_rotation(yaw_toward(*way));
    if (running && leg.ticks >= route->wait_ticks) {
      stance.speed =
          route->way_from(leg.stop).Length() * kTicksPerSecond / static_cast<float>(route->travel_ticks[leg.stop]);
    }
  }
  if (!npc.source) stance.pose = carried(npc.npc->object, stance.pose, tick, blend);
  return stance;
}

Pose LivePlace::resolve(const Placement& placement, Tick tick, float blend) const {
  const Body* support = find_body(placement.support);
  return support ? support->pose_at(tick, blend) * placement.pose() : placement.pose();
}

Vec3 LivePlace::velocity_of(BodyKey support, Tick tick) const {
  const Body* body = find_body(support);
  return body ? (body->pose_at(tick + 1).position - body->pose_at(tick).position) * kTicksPerSecond : Vec3::sZero();
}

const std::string& LivePlace::id_of(uint32_t object, BodyKey body) const {
  const Body* moving = find_body(body);
  return moving && moving->source ? moving->source->id : place_->object(object).id;
}

bool LivePlace::update(const Track& track) {
  if (const auto body = std::ranges::find(bodies_, track.id, &Body::id); body != bodies_.end()) {
    body->track = track;
    return true;
  }
  const auto npc = std::ranges::find(npcs_, track.id, [](const LiveNpc& live) { return live.track.id; });
  if (npc != npcs_.end()) npc->track = track;
  return npc != npcs_.end();
}

bool LivePlace::update(const Course& course) {
  const auto npc = std::ranges::find(npcs_, course.id, [](const LiveNpc& live) { return live.track.id; });
  if (npc != npcs_.end()) return npc->course = course, true;
  const auto body = std::ranges::find(bodies_, course.id, &Body::id);
  if (body == bodies_.end() || !body->course) return false;
  body->course = course;
  body->range = range_of(*body);
  return true;
}

bool LivePlace::update(const PropState& state) {
  LiveProp* prop = find_sorted(props_, state.id);
  if (prop) prop->state = state;
  return prop != nullptr;
}

}  // namespace dw
