#include "voice/surveyor.h"

#include "simulation/rules/objects.h"

namespace dw {
namespace {

/// Metres over the capsule's centre.
constexpr float kHeadHeight = 0.6F;

VoiceReach reach_of(const VoiceZone* zone, const Voicing& voicing) {
  if (voicing.is_muted || (zone && zone->kind == VoiceZone::Kind::Silent)) return VoiceReach::Silenced;
  if (zone && zone->kind == VoiceZone::Kind::Private) return VoiceReach::Private;
  if (voicing.is_everywhere) return VoiceReach::Everywhere;
  return zone ? VoiceReach::Stage : VoiceReach::Near;
}

}  // namespace

Surveyor::Surveyor(const Simulation& simulation) : simulation_(simulation) {
  for (const LivePlace& place : simulation.places().all()) {
    std::vector<PlacedZone>& zones = zones_.emplace_back();
    for (const VoiceZone& zone : place.place().all<VoiceZone>())
      zones.push_back({&zone, place.object_pose(zone.object, simulation.tick())});
    std::ranges::stable_sort(zones, {}, [](const PlacedZone& each) { return each.zone->volume.box().GetVolume(); });
  }
}

const VoiceZone* Surveyor::zone_around(const Player& player, Vec3 center) const {
  for (const auto& [zone, pose] : zones_[player.place_index]) {
    const Object& object = player.place->objects[zone->object];
    if (zone->volume.box().Contains(pose.to_local(center)) &&
        !is_hidden({&simulation_.live(player), object.id, &object}, simulation_.state(), player.id))
      return zone;
  }
  return nullptr;
}

Attendee Surveyor::describe(const Player& player) {
  static const Voicing usual;
  const Vec3 center = simulation_.context_of(player).center();
  const VoiceZone* zone = zone_around(player, center);
  const Voicing* scripted = simulation_.state().find<Voicing>(of_player(player.id));
  const Voicing& voicing = scripted ? *scripted : usual;
  const auto number_of = [&](std::string_view channel) {
    return channels_.try_emplace(channel, static_cast<uint32_t>(channels_.size())).first->second;
  };
  return {.id = player.id,
          .has_microphone = true,
          .reach = reach_of(zone, voicing),
          .place = player.place_index,
          .head = to_float3(center + Vec3(0, kHeadHeight, 0)),
          .zone = zone && zone->kind == VoiceZone::Kind::Private ? zone->object + 1 : 0,
          .channel = number_of(voicing.channel),
          .other_channels = {std::from_range, voicing.hears | std::views::transform(number_of)}};
}

}  // namespace dw
