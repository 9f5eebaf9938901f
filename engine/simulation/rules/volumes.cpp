#include "simulation/rules/volumes.h"

#include "simulation/rules/effects.h"
#include "simulation/rules/objects.h"

namespace dw {
namespace {

/// Metres from a capsule's centre to the farthest corner of its bounding box, in any frame.
constexpr float kTouchRadius = kTravelerCapsule.half_height + 1.74F * kTravelerCapsule.radius;

/// Takes the capsule for its bounding box in the volume's frame.
bool touches(const Volume& volume, const Pose& pose, Vec3 center) {
  const Vec3 up = pose.rotation.Conjugated() * Vec3::sAxisY();
  const Vec3 extent = up.Abs() * kTravelerCapsule.half_height + Vec3::sReplicate(kTravelerCapsule.radius);
  return Vec3::sLessOrEqual(pose.to_local(center).Abs(), volume.half_size + extent).TestAllXYZTrue();
}

template <class Kind>
bool touches(const LivePlace& place, const Kind& component, Vec3 center, Tick tick) {
  return touches(component.volume, place.object_pose(component.object, tick), center);
}

const Portal* find_portal(const Content& content, const State& state, const LivePlace& place, const Player& player) {
  for (const Portal& portal : player.place->all<Portal>()) {
    if (touches(place, portal, position_in(place, player.traveler), player.traveler.tick) &&
        holds(content, state, portal.conditions, player.id) &&
        !is_hidden(*find_object(place, state, player.place->objects[portal.object].id), state, player.id)) {
      return &portal;
    }
  }
  return nullptr;
}

}  // namespace

bool is_in_portal(const Content& content, const State& state, const LivePlace& place, const Player& player) {
  return find_portal(content, state, place, player) != nullptr;
}

const std::string& title_at(const LivePlace& place, const Traveler& traveler) {
  const Trigger* smallest = nullptr;
  for (const Trigger& trigger : place.place().all<Trigger>()) {
    if (trigger.title.empty() || !touches(place, trigger, position_in(place, traveler), traveler.tick)) continue;
    if (!smallest || trigger.volume.half_size.LengthSq() < smallest->volume.half_size.LengthSq()) smallest = &trigger;
  }
  return smallest ? smallest->title : place.place().title;
}

bool notice_volumes(const Content& content, const State& state, const LivePlace& place, Player& player,
                    std::vector<Incident>& incidents) {
  const Vec3 center = position_in(place, player.traveler);
  const Tick tick = player.traveler.tick;
  const std::vector<std::string> before = std::exchange(player.triggers, {});
  size_t kept = 0;
  const auto notice = [&](const Trigger& trigger, const ObjectRef& object) {
    if (is_hidden(object, state, player.id)) return;
    if (std::ranges::contains(before, object.id)) {
      ++kept;
    } else if (incidents.size() < kMaxIncidents && holds(content, state, trigger.conditions, player.id)) {
      incidents.push_back({object.id, {player.id, player.place->id, to_float3(center)}});
    } else {
      return;
    }
    player.triggers.push_back(object.id);
  };
  const AABox near(center, kTouchRadius);
  place.for_each_trigger_in(near, [&](const Trigger& trigger) {
    const Object& object = player.place->objects[trigger.object];
    if (touches(place, trigger, center, tick)) notice(trigger, {&place, object.id, &object});
  });
  if (place.spawns_felt_bodies()) {
    place.for_each_body_in(near, [&](const Body& body) {
      const Trigger* trigger = body.source ? body.source->find<Trigger>() : nullptr;
      if (trigger && touches(trigger->volume, body.pose_at(tick), center))
        notice(*trigger, {&place, body.id, body.object, body.source});
    });
  }

  const Portal* portal = find_portal(content, state, place, player);
  if (portal && !player.in_portal) player.crossing = portal->destination;
  player.in_portal = portal != nullptr;
  return kept < before.size();
}

}  // namespace dw
