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

flatbuffers::Offset<stored::Whereabouts> write_whereabouts(flatbuffers::FlatBufferBuilder& out,
                                                           const Whereabouts& spot) {
  const stored::Vec3 position = to_stored(spot.position);
  const stored::Vec3 seat = to_stored(spot.seat);
  return stored::CreateWhereabouts(out, out.CreateString(spot.place), &position, spot.yaw,
                                   std::to_underlying(spot.platform), &seat);
}

Result<Whereabouts> read_whereabouts(const stored::Whereabouts& spot) {
  Whereabouts read{spot.place()->str(), from_stored(spot.position()), spot.yaw(), BodyKey{spot.platform()},
                   from_stored(spot.seat())};
  if (is_finite(read.position) && is_finite(read.seat) && std::isfinite(read.yaw)) return read;
  return fail(ErrorCode::Corrupt, "the journey's position is not a number");
}

Bytes encode_journey(const Journey& journey) {
  flatbuffers::FlatBufferBuilder out;
  const auto name = out.CreateString(journey.name);
  const auto receipts = write_vector(out, journey.receipts, [](IntentId id) { return std::to_underlying(id); });
  const auto whereabouts = journey.whereabouts ? write_whereabouts(out, *journey.whereabouts) : 0;
  const auto equipped = journey.equipped ? out.CreateVectorOfStrings(*journey.equipped) : 0;
  const auto address = journey.address_hash == Digest{} ? 0 : out.CreateVector(to_bytes(journey.address_hash.bytes));
  return finish(out,
                stored::CreateJourney(out, kSaveFormat, name, journey.coat, whereabouts, receipts, equipped, address,
                                      journey.is_stranger),
                kJourneyIdentifier);
}

Result<Journey> decode_journey(ByteView bytes) {
  const auto* table = DW_TRY(open_save<stored::Journey>(bytes, kJourneyIdentifier, "the journey"));
  if (!is_aligned(table->receipts())) return fail(ErrorCode::Corrupt, "the journey is damaged");
  Journey journey{.name = to_string(table->name()),
                  .coat = table->coat(),
                  .receipts = read_vector(table->receipts(), [](uint64_t id) { return IntentId{id}; }),
                  .is_stranger = table->is_stranger()};
  if (table->whereabouts()) journey.whereabouts = DW_TRY(read_whereabouts(*table->whereabouts()));
  if (table->equipped()) journey.equipped = read_vector(table->equipped(), to_string);
  if (const auto* address = table->address_hash()) {
    if (address->size() != sizeof(Digest)) return fail(ErrorCode::Corrupt, "the journey is damaged");
    std::ranges::copy(*address, journey.address_hash.bytes.begin());
  }
  return journey;
}

}  // namespace dw
