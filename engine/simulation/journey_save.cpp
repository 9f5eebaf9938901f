#include "simulation/save_format.h"
#include "simulation/saves.h"

namespace dw {
namespace {

constexpr char kJourneyIdentifier[] = "DWJY";

}  // namespace

Whereabouts whereabouts_of(const LivePlace& place, const Traveler& traveler) {
  const bool riding = traveler.motor.support != BodyKey{};
  return {.place = place.place().id,
          .position = to_float3(position_in(place, traveler)),
          .yaw = traveler.yaw,
          .platform = traveler.motor.support,
          .seat = riding ? traveler.motor.position : Float3(0, 0, 0)};
}

Bytes encode_journey(const Journey& journey) {
  flatbuffers::FlatBufferBuilder builder;
  const auto name = builder.CreateString(journey.name);
  const auto receipts = write_vector(builder, journey.receipts, [](IntentId id) { return std::to_underlying(id); });
  flatbuffers::Offset<stored::Whereabouts> whereabouts;
  if (const auto& spot = journey.whereabouts) {
    const stored::Vec3 position = to_stored(spot->position);
    const stored::Vec3 seat = to_stored(spot->seat);
    whereabouts = stored::CreateWhereabouts(builder, builder.CreateString(spot->place), &position, spot->yaw,
                                            std::to_underlying(spot->platform), &seat);
  }
  return finish(builder, stored::CreateJourney(builder, kSaveFormat, name, journey.coat, whereabouts, receipts),
                kJourneyIdentifier);
}

Result<Journey> decode_journey(ByteView bytes) {
  const auto* table = DW_TRY(open_save<stored::Journey>(bytes, kJourneyIdentifier, "the journey"));
  Journey journey{.name = to_string(table->name()),
                  .coat = table->coat(),
                  .receipts = read_vector(table->receipts(), [](uint64_t id) { return IntentId{id}; })};
  if (const stored::Whereabouts* spot = table->whereabouts()) {
    const Whereabouts& read =
        journey.whereabouts.emplace(spot->place()->str(), from_stored(spot->position()), spot->yaw(),
                                    BodyKey{spot->platform()}, from_stored(spot->seat()));
    if (!is_finite(read.position) || !is_finite(read.seat) || !std::isfinite(read.yaw)) {
      return fail(ErrorCode::Corrupt, "the journey's position is not a number");
    }
  }
  return journey;
}

}  // namespace dw
