#include "hosting/props/limits.h"
#include "hosting/props/place_props.h"
#include "hosting/props/scenery.h"

namespace dw::props {

void PlaceProps::wake_untried() {
  size_t trials = 0;
  for (Entry& entry : entries_) {
    if (!entry.tried && trials++ < kMaxTrialsPerTick) entry.awake = true;
  }
}

void PlaceProps::wake_shoved(std::span<const Shover> shovers) {
  for (const Shover& shover : shovers) {
    for_each_near(bounds_of(shover), [&](Entry& entry) {
      entry.awake = entry.awake || horizontal(shover.velocity - carry_of(entry)).Length() >= kMinShoveSpeed;
    });
  }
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
  bool met = touches(rider.prop->bounds, rider.pose, *place_->place().collision, {});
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
