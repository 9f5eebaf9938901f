#include "simulation/motion/live_place.h"

#include "core/check.h"
#include "core/prefetch.h"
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

const std::string& id_in(const Body& body) { return body.id; }
const std::string& id_in(const LiveNpc& npc) { return npc.track.id; }
const std::string& id_in(const LiveProp& prop) { return prop.id; }

/// Null if there is none. `keys` are theirs, which two ids may share.
template <class Things, class Key>
auto find_by_id(Things& things, const std::vector<Key>& keys, std::string_view id) -> decltype(things.data()) {
  prefetch(keys.data(), keys.size() * sizeof(Key));
  const Key key = key_of<Key>(id);
  for (size_t index = 0; index < keys.size(); ++index) {
    if (keys[index] == key && id_in(things[index]) == id) return &things[index];
  }
  return nullptr;
}

/// The place's own come first, and then each template's, the newest last. Collisions are met in that order.
template <class Thing>
Thing& insert_in_order(std::vector<Thing>& things, std::vector<BodyKey>& keys, Thing thing) {
  const auto later = std::ranges::upper_bound(things, thing.source, std::less(), &Thing::source);
  keys.insert(keys.begin() + (later - things.begin()), thing.key);
  return *things.insert(later, std::move(thing));
}

template <class Thing, class Key>
void erase(std::vector<Thing>& things, std::vector<Key>& keys, const Thing& thing) {
  keys.erase(keys.begin() + (&thing - things.data()));
  things.erase(things.begin() + (&thing - things.data()));
}

void set_listening(LiveNpc& npc, PlayerId player, bool is_listening) {
  std::erase(npc.listeners, player);
  if (is_listening) npc.listeners.insert(std::ranges::lower_bound(npc.listeners, player), player);
}

PlayerId holder_in(const Place& place, const Handling* handling) {
  return handling && handling->place == place.id ? handling->holder : PlayerId{};
}

const Solid& no_solid() {
  static const Solid empty{build_collision_set({})};
  return empty;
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
    spawns_felt_bodies_ |= felt_radius_of(source) > 0;
    // A revision may have lowered the limit, which leaves the oldest dormant.
    has_dormant_spawns_ |= spawned.size() > source.limit;
    for (const auto* row : std::span(spawned).last(std::min<size_t>(spawned.size(), source.limit))) {
      add_spawned(row->first.object, row->second.value, source, state, movement);
    }
  }
  leave_out_hidden(state);
  index_triggers();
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
  for (const auto& [key, row] : state.all<Conversation>()) {
    if (row.value.npc == id) set_listening(npc, key.player, true);
  }
  npc.key = body_key(id);
  npc.track = track_of(movement, id, npc.track.spans.front());
  npc.course = course_of(movement, id);
  insert_in_order(npcs_, npc_keys_, std::move(npc));
}

void LivePlace::leave_out_hidden(const State& state) {
  hidden_.clear();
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
    hide_if_told(body, state);
  }
  collision_ = lifted.empty() ? place_->collision : leave_out(*place_->collision, std::move(lifted));
}

void LivePlace::hide_if_told(Body& body, const State& state) const {
  body.is_absent = shown_by_script(*place_, *body.object, body.id, state, {}) == false;
  body.solid = body.is_absent ? &no_solid() : body.shown_solid;
}

void LivePlace::index_triggers() {
  for (const Trigger& trigger : place_->all<Trigger>()) {
    const AABox at_rest = trigger.volume.box().Transformed(place_->object(trigger.object).pose.matrix());
    trigger_bounds_.push_back(carrier_of(trigger.object) ? AABox::sBiggest() : at_rest);
  }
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

Body& LivePlace::add_body(Body body, const Movement& movement) {
  DW_CHECK(bodies_.size() < kMaxBodiesPerPlace);
  body.track = track_of(movement, body.id, body.track.spans.front());
  body.shown_solid = body.solid;
  body.range = body.measure_range();
  Body& added = insert_in_order(bodies_, body_keys_, std::move(body));
  body_ranges_.insert(&added - bodies_.data(), added.range);
  return added;
}

void LivePlace::add_prop(LiveProp prop, const State& state, const Movement& movement) {
  const uint32_t home = stamp_of(place_->id, prop.home);
  const PropState* moved = find_sorted(movement.props, prop.id);
  // A creator who moves a prop means it to be there.
  const bool counts = moved && moved->place == place_->id && (moved->home == home || moved->home == 0);
  prop.state = counts ? *moved : PropState{prop.id, place_->id, Placement::of(prop.home)};
  prop.state.home = home;
  prop.holder = holder_in(*place_, state.find<Handling>(of_object(prop.id)));
  const LiveProp& added = put_sorted(props_, std::move(prop));
  prop_keys_.insert(prop_keys_.begin() + (&added - props_.data()), key_of<PropKey>(added.id));
}

Body* LivePlace::add_spawned(const std::string& id, const Spawned& spawned, const Template& source, const State& state,
                             const Movement& movement) {
  ++spawned_count_;
  const Pose pose = rest_pose(source, spawned);
  if (const Npc* npc = source.find<Npc>()) {
    const Track track{id, {{.tick = spawned.tick, .rate = 1}}};
    add_npc({.npc = npc, .track = track, .object = &source.object, .source = &source, .rest = pose}, state, movement);
    return nullptr;
  }
  if (const Prop* prop = source.find<Prop>()) {
    add_prop({.id = id, .object = &source.object, .source = &source, .prop = prop, .home = pose}, state, movement);
    return nullptr;
  }
  return &add_body({.id = id,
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

void LivePlace::follow(const Content& content, const State& state, const Movement& movement, const Row& replaced,
                       const Row& row, Upheaval& upheaval) {
  if (upheaval.needs_rebuild) return;
  const std::string& id = row.key.object;
  if (std::holds_alternative<Handling>(row.value)) {
    if (LiveProp* prop = find_by_id(props_, prop_keys_, id))
      prop->holder = holder_in(*place_, row.is_erased ? nullptr : &std::get<Handling>(row.value));
  } else if (std::holds_alternative<Switch>(row.value)) {
    Body* body = find_by_id(bodies_, body_keys_, id);
    if (body && !body->source && !body->course) body->is_on = is_on(content, state, id);
  } else if (std::holds_alternative<Conversation>(row.value)) {
    follow_conversation(replaced, row);
  } else if (std::holds_alternative<Spawned>(row.value)) {
    follow_spawn(state, movement, replaced, row, upheaval);
  } else if (std::holds_alternative<Showing>(row.value) && row.key.player == PlayerId{}) {
    if (!place_->find_object(id) && !find_by_id(bodies_, body_keys_, id)) return;
    leave_out_hidden(state);
    upheaval.bounds = AABox::sBiggest();
  }
}

void LivePlace::follow_conversation(const Row& replaced, const Row& row) {
  for (const Row* version : {&replaced, &row}) {
    if (version->is_erased) continue;
    if (LiveNpc* npc = find_by_id(npcs_, npc_keys_, std::get<Conversation>(version->value).npc))
      set_listening(*npc, row.key.player, version == &row);
  }
}

void LivePlace::follow_spawn(const State& state, const Movement& movement, const Row& replaced, const Row& row,
                             Upheaval& upheaval) {
  const auto& spawned = std::get<Spawned>(row.value);
  const Template* source = find_sorted(place_->templates, spawned.source);
  if (!source || (!spawned.place.empty() && spawned.place != place_->id)) return;
  const bool is_new = replaced.is_erased && !row.is_erased && !(source->find<Prop>() && find_prop(row.key.object));
  if (has_dormant_spawns_ || (!row.is_erased && (!is_new || spawned_count_ == kMaxSpawnedPerPlace))) {
    upheaval.needs_rebuild = true;
  } else if (row.is_erased) {
    remove_spawned(row.key.object, *source, upheaval);
  } else if (Body* body = add_spawned(row.key.object, spawned, *source, state, movement)) {
    hide_if_told(*body, state);
    upheaval.bounds.Encapsulate(body->range);
  }
}

void LivePlace::remove_spawned(const std::string& id, const Template& source, Upheaval& upheaval) {
  if (const LiveProp* prop = source.find<Prop>() ? find_prop(id) : nullptr; prop && prop->source) {
    erase(props_, prop_keys_, *prop);
  } else if (Body* body = find_by_id(bodies_, body_keys_, id); body && body->source) {
    upheaval.bounds.Encapsulate(body->range);
    upheaval.gone.push_back(std::move(*body));
    body_ranges_.erase(body - bodies_.data());
    erase(bodies_, body_keys_, *body);
  } else if (const LiveNpc* npc = find_npc(id); npc && npc->source) {
    erase(npcs_, npc_keys_, *npc);
  } else {
    return;
  }
  --spawned_count_;
}

const Body* LivePlace::find_body(BodyKey key) const {
  const auto found = key == BodyKey{} ? body_keys_.end() : std::ranges::find(body_keys_, key);
  return found == body_keys_.end() ? nullptr : &bodies_[found - body_keys_.begin()];
}

const LiveProp* LivePlace::find_prop(std::string_view id) const { return find_sorted(props_, id); }

const LiveProp* LivePlace::find_held_prop(PlayerId holder) const {
  const auto held = std::ranges::find(props_, holder, &LiveProp::holder);
  return held == props_.end() ? nullptr : &*held;
}

const LiveNpc* LivePlace::find_npc(std::string_view id) const {
  return npcs_.empty() ? nullptr : find_by_id(npcs_, npc_keys_, id);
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

void LivePlace::update(const Track& track, Upheaval& upheaval) {
  if (LiveNpc* npc = find_by_id(npcs_, npc_keys_, track.id)) {
    npc->track = track;
  } else if (Body* body = find_by_id(bodies_, body_keys_, track.id)) {
    body->track = track;
    upheaval.bounds.Encapsulate(body->range);
  }
}

void LivePlace::update(const Course& course, Upheaval& upheaval) {
  if (course.place != place_->id) return;
  if (LiveNpc* npc = find_by_id(npcs_, npc_keys_, course.id)) {
    npc->course = course;
    return;
  }
  Body* body = find_by_id(bodies_, body_keys_, course.id);
  // One of the place's own is lifted out of its collision when it first moves.
  upheaval.needs_rebuild |= !body;
  if (!body || body->route || body->door) return;
  upheaval.bounds.Encapsulate(body->range);
  body->course = course;
  body->range = body->measure_range();
  body_ranges_.set(body - bodies_.data(), body->range);
  upheaval.bounds.Encapsulate(body->range);
}

void LivePlace::update(const PropState& state) {
  if (LiveProp* prop = find_sorted(props_, state.id)) prop->state = state;
}

void LivePlace::move_prop(PropKey key, uint16_t& index, const Placement& placement, bool asleep, Tick tick) {
  if (index >= prop_keys_.size() || prop_keys_[index] != key)
    index = static_cast<uint16_t>(std::ranges::find(prop_keys_, key) - prop_keys_.begin());
  if (index == prop_keys_.size()) return;
  PropState& state = props_[index].state;
  state.placement = placement;
  state.asleep = asleep;
  state.tick = tick;
}

PlaceScene::PlaceScene(const LivePlace& place, Tick tick, Vec3 around, BodyKey support, Vec3 reach)
    : fixed_(place.collision().get()) {
  const AABox reached(around - reach, around + reach);
  AABox box = reached;
  if (const Body* ridden = place.find_body(support)) box.Encapsulate(ridden->range.GetClosestPoint(around));
  JPH::StaticArray<const Body*, kMaxBodiesPerPlace> near;
  place.for_each_body_in(box, [&](const Body& body) { near.push_back(&body), prefetch(body); });
  for (const Body* body : near) prefetch(body->track.spans.back());
  for (const Body* body : near) {
    const Pose current = body->pose_at(tick);
    if (body->key != support && reached.GetSqDistanceTo(current.position) > JPH::Square(body->solid->radius)) continue;
    bodies_.push_back({body->key, body->solid->colliders.get(), body->pose_at(tick == 0 ? 0 : tick - 1), current});
  }
}

}  // namespace dw
