#include "simulation/visitor.h"

#include <algorithm>

#include "simulation/effects.h"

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

const Portal* find_portal(const Content& content, const Story& story, const LivePlace& place, const Visitor& visitor) {
  for (const Portal& portal : visitor.place->all<Portal>()) {
    if (touches(place, portal, position_in(place, visitor.traveler), visitor.traveler.tick) &&
        holds(content, story, portal.conditions, visitor.id)) {
      return &portal;
    }
  }
  return nullptr;
}

}  // namespace

bool is_in_portal(const Content& content, const Story& story, const LivePlace& place, const Visitor& visitor) {
  return find_portal(content, story, place, visitor) != nullptr;
}

const std::string& title_at(const LivePlace& place, const Traveler& traveler) {
  const Trigger* smallest = nullptr;
  for (const Trigger& trigger : place.place().all<Trigger>()) {
    if (trigger.title.empty() || !touches(place, trigger, position_in(place, traveler), traveler.tick)) continue;
    if (!smallest || trigger.volume.half_size.LengthSq() < smallest->volume.half_size.LengthSq()) smallest = &trigger;
  }
  return smallest ? smallest->title : place.place().title;
}

void notice_volumes(const Content& content, const Story& story, const LivePlace& place, Visitor& visitor,
                    std::vector<Cue>& cues) {
  const Vec3 center = position_in(place, visitor.traveler);
  const Tick tick = visitor.traveler.tick;

  std::erase_if(visitor.triggers, [&](const std::string& id) {
    const Trigger* trigger = visitor.place->find<Trigger>(id);
    return !trigger || !touches(place, *trigger, center, tick);
  });
  for (const Trigger& trigger : visitor.place->all<Trigger>()) {
    const std::string& id = visitor.place->objects[trigger.object].id;
    if (!touches(place, trigger, center, tick) || std::ranges::contains(visitor.triggers, id)) continue;
    if (cues.size() == kMaxCues || !holds(content, story, trigger.conditions, visitor.id)) continue;
    visitor.triggers.push_back(id);
    cues.push_back({id, {visitor.id, visitor.place->id, to_float3(center)}});
  }

  const Portal* portal = find_portal(content, story, place, visitor);
  if (portal && !visitor.in_portal) visitor.crossing = portal->destination;
  visitor.in_portal = portal != nullptr;
}

}  // namespace dw
