#include "simulation/saves.h"

#include "core/flatbuffer.h"
#include "core/sorted.h"
#include "simulation/saves_generated.h"

namespace dw {
namespace {

constexpr char kSharedStateIdentifier[] = "DWSS";
constexpr char kJourneyIdentifier[] = "DWJY";

stored::Vec3 to_stored(const Float3& vector) { return {vector.x, vector.y, vector.z}; }
Float3 from_stored(const stored::Vec3* vector) {
  return vector ? Float3(vector->x(), vector->y(), vector->z()) : Float3(0, 0, 0);
}

template <class Table>
Result<const Table*> open_save(ByteView bytes, const char* identifier, std::string_view what) {
  const Table* table = verified_root<Table>(bytes, identifier);
  if (!table || table->format() == 0) return fail(ErrorCode::Corrupt, what, " is damaged");
  if (table->format() > kSaveFormat) {
    return fail(ErrorCode::Incompatible, what, " has format ", table->format(), ", from a newer Darkwind");
  }
  return table;
}

}  // namespace

Whereabouts whereabouts_of(const Place& place, const Traveler& traveler) {
  const bool riding = traveler.motor.support != BodyKey{};
  return {.place = place.id,
          .position = to_float3(position_in(place, traveler)),
          .yaw = traveler.yaw,
          .platform = traveler.motor.support,
          .seat = riding ? traveler.motor.position : Float3(0, 0, 0)};
}

Bytes encode_shared_state(const SharedState& state) {
  flatbuffers::FlatBufferBuilder builder;
  const auto items = write_vector(builder, state.belongings.items, [&](const ItemState& item) {
    return stored::CreateItem(builder, builder.CreateString(item.id), std::to_underlying(item.owner), item.revision);
  });
  const auto loadouts = write_vector(builder, state.belongings.loadouts, [&](const Loadout& loadout) {
    const auto equipped = builder.CreateVectorOfStrings(loadout.equipped);
    return stored::CreateLoadout(builder, std::to_underlying(loadout.id), equipped, loadout.revision);
  });
  return finish(builder,
                stored::CreateSharedState(builder, kSaveFormat, state.tick, state.belongings.changes, items, loadouts),
                kSharedStateIdentifier);
}

Result<SharedState> decode_shared_state(ByteView bytes) {
  const auto* table = DW_TRY(open_save<stored::SharedState>(bytes, kSharedStateIdentifier, "the room's shared state"));
  Belongings belongings{.changes = table->changes()};
  belongings.items = read_vector(table->items(), [](const stored::Item* item) {
    return ItemState{item->id()->str(), PlayerId{item->owner()}, item->revision()};
  });
  belongings.loadouts = read_vector(table->loadouts(), [](const stored::Loadout* loadout) {
    return Loadout{PlayerId{loadout->player()}, read_vector(loadout->equipped(), to_string), loadout->revision()};
  });
  if (!is_sorted_by_id(belongings.items) || !is_sorted_by_id(belongings.loadouts)) {
    return fail(ErrorCode::Corrupt, "the room's shared state lists something twice or out of order");
  }
  return SharedState{table->tick(), std::move(belongings)};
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
