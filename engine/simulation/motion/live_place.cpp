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
  range.ExpandBy(Vec3::sReplicate(radius));
  return range;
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

LivePlace::LivePlace(const Content& content, const Place& place, const State& state, const Movement& movement)
    : place_(&place) {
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
  authored_bodies_ = bodies_.size();
  const RowTable<Conversation>& talks = state.all<Conversation>();
  for (const Npc& npc : place.all<Npc>()) {
    const std::string& id = place.objects[npc.object].id;
    const auto talk =
        std::ranges::find(talks, id, [](const auto& row) -> const std::string& { return row.second.value.npc; });
    npcs_.push_back({&npc, track_of(movement, id, {.rate = 1}), talk == talks.end() ? PlayerId{} : talk->first.player});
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
  const Pose pose = Pose{Vec3(spawned.position), yaw_rotation(spawned.yaw)} * source.object.pose;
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
            .track = {.spans = {{.tick = spawned.tick, .rate = 1}}}},
           movement);
}

const Body* LivePlace::find_body(BodyKey key) const {
  const auto found = std::ranges::find(bodies_, key, &Body::key);
  return found == bodies_.end() ? nullptr : &*found;
}

const LiveProp* LivePlace::find_prop(std::string_view id) const { return find_sorted(props_, id); }

Pose LivePlace::carried(uint32_t object, const Pose& pose, Tick tick, float blend) const {
  for (std::optional<uint32_t> index = object; index; index = place_->objects[*index].carrier) {
    const auto body = std::ranges::find(bodies_, &place_->objects[*index], &Body::object);
    if (body != bodies_.end()) return body->pose_at(tick, blend) * (body->rest.inverse() * pose);
  }
  return pose;
}

Pose LivePlace::object_pose(uint32_t object, Tick tick, float blend) const {
  DW_CHECK(object < place_->objects.size());
  const Object& authored = place_->objects[object];
  if (!authored.moves && !authored.carrier) return authored.pose;
  const auto npc = std::ranges::find(npcs_, object, [](const LiveNpc& live) { return live.npc->object; });
  if (npc != npcs_.end()) return stance_of(*npc, tick, blend).pose;
  return carried(object, place_->objects[object].pose, tick, blend);
}

NpcStance LivePlace::stance_of(const LiveNpc& npc, Tick tick, float blend) const {
  NpcStance stance{place_->objects[npc.npc->object].pose};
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
  stance.pose = carried(npc.npc->object, stance.pose, tick, blend);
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
  return moving && moving->source ? moving->source->id : place_->objects[object].id;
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

bool LivePlace::update(const PropState& state) {
  LiveProp* prop = find_sorted(props_, state.id);
  if (prop) prop->state = state;
  return prop != nullptr;
}

}  // namespace dw
