#include "simulation/saves/journey.h"

#include "simulation/saves/formats.h"

namespace dw {

Whereabouts whereabouts_of(const LivePlace& place, const Traveler& traveler) {
  const bool riding = traveler.motor.support != BodyKey{};
  return {.place = place.place().id,
          .position = to_float3(position_in(place, traveler)),
          .yaw = traveler.yaw,
          .platform = traveler.motor.support,
          .seat = riding ? traveler.motor.position : Float3(0, 0, 0)};
}

Bytes encode_journey(const Journey& journey) { return kStoredJourney.write(journey); }

Result<Journey> decode_journey(ByteView bytes) { return kStoredJourney.read<Journey>(bytes); }

}  // namespace dw
