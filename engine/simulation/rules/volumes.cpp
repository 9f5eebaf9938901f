#include "simulation/rules/volumes.h"

#include "simulation/rules/effects.h"

namespace dw {
namespace {

/// Takes the capsule for its bounding box in the volume's frame.
template <class Kind>
bool touches(const LivePlace& place, const Kind& component, Vec3 center, Tick tick) {
  const Pose pose = place.object_pose(component.object, tick);
  const Vec3 up = pose.rotation.Conjugated() * Vec3::sAxisY();
  const Vec3 extent = up.Abs() * kTravelerCapsule.half_height + Vec3::sReplicate(kTravelerCapsule.radius);
  return Vec3::sLessOrEqual(pose.to_local(center).Abs(), component.volume.half_size + extent).TestAllXYZTrue();
}

const Portal* find_portal(const Content& content, const State& state, const LivePlace& place, const Player& player) {
  for (const Portal& portal : player.place->all<Portal>()) {
    if (touches(place, portal, position_in(place, player.traveler), player.traveler.tick) &&
        holds(content, state, portal.conditions, player.id)) {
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
                    std::vector<Cue>& cues) {
  const Vec3 center = position_in(place, player.traveler);
  bool has_left = false;
  for (const Trigger& trigger : player.place->all<Trigger>()) {
    if (!touches(place, trigger, center, player.traveler.tick)) {
      has_left |= std::erase(player.triggers, trigger.object) > 0;
    } else if (!std::ranges::contains(player.triggers, trigger.object) && cues.size() < kMaxCues &&
               holds(content, state, trigger.conditions, player.id)) {
      player.triggers.push_back(trigger.object);
      cues.push_back({player.place->objects[trigger.object].id, {player.id, player.place->id, to_float3(center)}});
    }
  }

  const Portal* portal = find_portal(content, state, place, player);
  if (portal && !player.in_portal) player.crossing = portal->destination;
  player.in_portal = portal != nullptr;
  return has_left;
}

}  // namespace dw
