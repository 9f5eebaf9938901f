#include "hosting/props/place_props.h"

#include <ranges>

#include "core/profile.h"
#include "hosting/props/limits.h"
#include "hosting/props/scenery.h"
#include "physics/geometry.h"

namespace dw::props {
namespace {

/// From its origin to its farthest corner.
float radius_of(const Prop& prop) { return Vec3::sMax(prop.bounds.mMin.Abs(), prop.bounds.mMax.Abs()).Length(); }

}  // namespace

void PlaceProps::step(const LivePlace& place, Tick tick, std::span<const Shover> shovers, PropShapes& shapes,
                      std::vector<PropState>& changed) {
  DW_ZONE();
  place_ = &place;
  tick_ = tick;
  const std::vector<AABox> vacated = follow_simulation();
  follow_collision();
  const std::vector<Entry*> riders = carry_sleepers();
  refresh_tree();

  for (Entry* rider : riders) rider->awake = runs_into_something(*rider);
  for (const AABox& gap : vacated) for_each_near(gap, [](Entry& entry) { entry.awake = true; });
  for (const Body& body : place.bodies()) wake_struck_by(body);
  const std::vector<Shover> near_shovers = wake_shoved(shovers);
  wake_untried();

  const std::vector<Island> islands = gather_islands();
  if (islands.empty()) return world_.reset();
  if (!admit(islands, shapes)) return;
  tumble(near_shovers);

  for (const Island& island : islands) {
    const bool at_rest =
        std::ranges::all_of(island, [](const Entry* entry) { return entry->still_ticks >= kRestTicks; });
    for (Entry* entry : island) at_rest ? put_to_sleep(*entry, changed) : report(*entry, changed);
  }
}

std::vector<AABox> PlaceProps::follow_simulation() {
  std::vector<AABox> vacated;
  auto entry = entries_.begin();
  const auto drop = [&] {
    vacated.push_back(entry->reach);
    leave_world(*entry);
    entry = entries_.erase(entry);
    tree_is_stale_ = true;
  };
  for (const LiveProp& live : place_->props() | std::views::take(kMaxPropsTumbled)) {
    if (live.holder != PlayerId{}) continue;
    while (entry != entries_.end() && entry->state != live.state && entry->state.id <= live.id) drop();
    if (entry == entries_.end() || entry->state.id != live.id) {
      entry = entries_.insert(entry, {.state = live.state, .object = live.object, .prop = live.prop});
      entry->awake = !live.state.asleep;
      locate(*entry, {place_->resolve(live.state.placement, tick_), Vec3(live.state.velocity), Vec3(live.state.spin)});
    }
    ++entry;
  }
  while (entry != entries_.end()) drop();
  return vacated;
}

void PlaceProps::leave_world(Entry& entry) {
  if (!entry.body.IsInvalid()) world_->remove(std::exchange(entry.body, {}));
}

void PlaceProps::locate(Entry& entry, const Motion& motion) {
  const float speed = motion.velocity.Length() + motion.spin.Length() * radius_of(*entry.prop);
  entry.pose = motion.pose;
  entry.reach = entry.prop->bounds.Transformed(motion.pose.matrix());
  entry.reach.ExpandBy(Vec3::sReplicate(kTouchDistance + speed * kTickSeconds));
  tree_is_stale_ = true;
}

std::vector<PlaceProps::Entry*> PlaceProps::carry_sleepers() {
  std::vector<Entry*> riders;
  for (Entry& entry : entries_) {
    if (entry.awake || entry.state.placement.support == BodyKey{}) continue;
    if (!place_->find_body(entry.state.placement.support)) {
      entry.awake = true;
    } else if (const Pose pose = place_->resolve(entry.state.placement, tick_);
               pose.position != entry.pose.position || pose.rotation != entry.pose.rotation) {
      locate(entry, {pose});
      riders.push_back(&entry);
    }
  }
  return riders;
}

void PlaceProps::refresh_tree() {
  if (!std::exchange(tree_is_stale_, false)) return;
  std::vector<AABox> reaches;
  reaches.reserve(entries_.size());
  for (const Entry& entry : entries_) reaches.push_back(entry.reach);
  tree_ = physics::BoundsTree(reaches);
}

/// A script may have hidden or moved what a prop lies on, or put it back.
void PlaceProps::follow_collision() {
  if (collision_ && collision_->leaves_out_the_same(*place_->collision())) return;
  for (Entry& entry : entries_) {
    entry.awake |= collision_ != nullptr;
    entry.body = {};
  }
  world_.reset();
  collision_ = place_->collision();
}

/// Puts the props that have just woken in the world, as they were a tick ago: all of them, or else none.
bool PlaceProps::admit(std::span<const Island> islands, PropShapes& shapes) {
  std::vector<std::pair<Entry*, const JPH::Shape*>> arrivals;
  for (Entry* entry : islands | std::views::join) {
    if (!entry->body.IsInvalid()) continue;
    arrivals.emplace_back(entry, shapes.obtain(*entry->object, *entry->prop));
    if (!arrivals.back().second) return false;
  }
  if (!world_) world_ = std::make_unique<PropWorld>(*collision_);
  for (const auto& [entry, shape] : arrivals) {
    const PropState& state = entry->state;
    const bool rides = place_->find_body(state.placement.support) != nullptr;
    const Pose pose = rides ? place_->resolve(state.placement, tick_ - 1) : entry->pose;
    entry->body = world_->add(*entry->prop, *shape, {pose, Vec3(state.velocity) + carry_of(*entry), Vec3(state.spin)});
    entry->anchor = state.placement;
    entry->still_ticks = 0;
    entry->tried = true;
  }
  return true;
}

void PlaceProps::tumble(std::span<const Shover> shovers) {
  size_t shoves = 0;
  for (const Shover& shover : shovers) {
    for_each_near(bounds_of(shover), [&](const Entry& entry) {
      if (entry.awake && shoves++ < kMaxShovesPerTick) world_->shove(entry.body, shover);
    });
  }

  std::vector<MovingBody> nearby;
  for (const Body& body : place_->bodies()) {
    bool near = false;
    for_each_near(body.range, [&](const Entry& entry) { near = near || entry.awake; });
    if (near && !body.is_absent)
      nearby.push_back({body.key, body.solid->colliders.get(), body.pose_at(tick_ - 1), body.pose_at(tick_)});
  }
  world_->step(nearby);

  for (Entry& entry : entries_) {
    if (!entry.awake) continue;
    locate(entry, world_->motion_of(entry.body));
    time_rest(entry);
  }
}

void PlaceProps::time_rest(Entry& entry) {
  // One that lies on both a platform and the ground keeps whichever it had, so that the choice cannot flicker.
  const BodyKey support = world_->support_of(entry.body);
  const bool boarded = support != BodyKey{} && entry.anchor.support == BodyKey{};
  ++entry.still_ticks;
  if (!boarded && distance_from(entry, entry.anchor) < kRestDistance) return;
  entry.anchor = placement_of(entry, support);
  entry.still_ticks = 0;
}

void PlaceProps::report(Entry& entry, std::vector<PropState>& changed) {
  PropState& state = entry.state;
  if (state.asleep && distance_from(entry, state.placement) < kRestDistance) return;
  const Motion motion = world_->motion_of(entry.body);
  state = {state.id, state.place, Placement::of(motion.pose), to_float3(motion.velocity), to_float3(motion.spin), false,
           tick_,    state.home};
  changed.push_back(state);
}

void PlaceProps::put_to_sleep(Entry& entry, std::vector<PropState>& changed) {
  PropState& state = entry.state;
  const BodyKey support = entry.anchor.support;
  if (!state.asleep || state.placement.support != support || distance_from(entry, state.placement) >= kRestDistance) {
    state = {.id = state.id,
             .place = state.place,
             .placement = placement_of(entry, support),
             .tick = tick_,
             .home = state.home};
    changed.push_back(state);
  }
  leave_world(entry);
  entry.awake = false;
  locate(entry, {place_->resolve(state.placement, tick_)});
}

Placement PlaceProps::placement_of(const Entry& entry, BodyKey support) const {
  const Body* body = place_->find_body(support);
  return body ? Placement::of(body->pose_at(tick_).inverse() * entry.pose, support) : Placement::of(entry.pose);
}

float PlaceProps::distance_from(const Entry& entry, const Placement& placement) const {
  const Pose offset = place_->resolve(placement, tick_).inverse() * entry.pose;
  return offset.position.Length() + 2 * offset.rotation.GetXYZ().Length() * radius_of(*entry.prop);
}

Vec3 PlaceProps::carry_of(const Entry& entry) const {
  const Placement& placement = entry.state.placement;
  return (place_->resolve(placement, tick_).position - place_->resolve(placement, tick_ - 1).position) / kTickSeconds;
}

void PlaceProps::wake_untried() {
  size_t trials = 0;
  for (Entry& entry : entries_) {
    if (!entry.tried && trials++ < kMaxTrialsPerTick) entry.awake = true;
  }
}

std::vector<Shover> PlaceProps::wake_shoved(std::span<const Shover> shovers) {
  std::vector<Shover> near;
  for (const Shover& shover : shovers) {
    bool is_near = false;
    for_each_near(bounds_of(shover), [&](Entry& entry) {
      is_near = true;
      entry.awake = entry.awake || horizontal(shover.velocity - carry_of(entry)).Length() >= kMinShoveSpeed;
    });
    if (is_near) near.push_back(shover);
  }
  return near;
}

void PlaceProps::wake_struck_by(const Body& body) {
  if (!body.range.Overlaps(tree_.bounds())) return;
  const Pose before = body.pose_at(tick_ - 1);
  const Pose now = body.pose_at(tick_);
  if (now.position == before.position && now.rotation == before.rotation) return;

  for_each_near({now.position, body.solid->radius}, [&](Entry& entry) {
    if (entry.awake || entry.state.placement.support == body.key) return;
    entry.awake = touches(entry.prop->bounds, entry.pose, *body.solid->colliders, now);
  });
}

bool PlaceProps::runs_into_something(const Entry& rider) {
  const BodyKey support = rider.state.placement.support;
  bool met = touches(rider.prop->bounds, rider.pose, *collision_, {});
  for_each_near(rider.reach, [&](const Entry& other) { met = met || other.state.placement.support != support; });
  return met || std::ranges::any_of(place_->bodies(), [&](const Body& body) {
           return body.key != support && body.range.Overlaps(rider.reach) &&
                  touches(rider.prop->bounds, rider.pose, *body.solid->colliders, body.pose_at(tick_));
         });
}

std::vector<PlaceProps::Island> PlaceProps::gather_islands() {
  std::vector<Island> islands;
  std::vector<bool> gathered(entries_.size());
  const auto gather = [&](Entry& entry) {
    if (gathered[&entry - entries_.data()]) return;
    gathered[&entry - entries_.data()] = true;
    entry.awake = true;
    islands.back().push_back(&entry);
  };
  for (size_t first = 0; first < entries_.size(); ++first) {
    if (gathered[first] || !entries_[first].awake) continue;
    const Island& island = islands.emplace_back();
    gather(entries_[first]);
    for (size_t next = 0; next < island.size(); ++next) for_each_near(island[next]->reach, gather);
  }
  return islands;
}

}  // namespace dw::props
