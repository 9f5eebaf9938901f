#include "hosting/rooms/seating.h"

#include "storage/sql/players/progress_store.h"

namespace dw {
namespace {

Result<std::string> open_overflow_room(const Stores& stores, const RoomEntry& home, std::span<const RoomEntry> others) {
  const WorldKey& world = home.belonging.world;
  size_t number = 2;
  while (std::ranges::contains(others, overflow_room_of(world, number), &RoomEntry::id)) ++number;
  RoomEntry room{.id = overflow_room_of(world, number),
                 .head = DW_TRY(ReleaseStore(stores.sql, world).due_in()).head,
                 .options = home.options,
                 .created_at_ms = unique_time_ms(),
                 .belonging = home.belonging};
  room.options.name.clear();
  const Result<> added = stores.directory.add(room);
  // Someone else has just needed it too.
  if (!added && added.error().code != ErrorCode::Conflict) return std::unexpected(added.error());
  return room.id;
}

}  // namespace

Result<std::map<std::string, uint64_t>> count_players(const Stores& stores, const Rooms& rooms) {
  std::map<std::string, uint64_t> counts = DW_TRY(ProgressStore(stores.sql).count_by_room());
  // One that went down with its server holds its players until it is next opened.
  const std::set<std::string> loaded = DW_TRY(rooms.loaded());
  std::erase_if(counts, [&](const auto& entry) { return !loaded.contains(entry.first); });
  return counts;
}

Result<std::string> find_seat(const Stores& stores, const Rooms& rooms, std::string_view home_id,
                              const std::optional<Identity>& identity) {
  const RoomEntry home = DW_TRY(stores.directory.find(home_id));
  if (!is_default_room(home.id) || home.options.locked) return home.id;

  std::vector<RoomEntry> choices = DW_TRY(stores.directory.list_public(home.belonging.world));
  std::erase_if(choices, [](const RoomEntry& room) { return room.is_made(); });
  std::ranges::stable_sort(choices, {}, &RoomEntry::created_at_ms);
  std::map<std::string, uint64_t> players = DW_TRY(count_players(stores, rooms));
  const auto capacity_of = [&](const RoomEntry& room) {
    return std::min(room.options.capacity == 0 ? UINT32_MAX : room.options.capacity, rooms.limits().capacity);
  };

  if (identity) {
    // Or a ban would last only until the room was full.
    for (const std::string& room : DW_TRY(stores.directory.rooms_that_ban(*identity))) {
      if (std::ranges::contains(choices, room, &RoomEntry::id)) return room;
    }
    const auto [id, is_there] = DW_TRY(ProgressStore(stores.sql).last_holder(home.belonging.world, *identity));
    const auto last = std::ranges::find(choices, id, &RoomEntry::id);
    if (last != choices.end() &&
        (is_there || (DW_TRY(rooms.loaded()).contains(id) && players[id] < capacity_of(*last))))
      return id;
  }
  for (const RoomEntry& room : choices) {
    const uint32_t capacity = capacity_of(room);
    if (!room.options.locked && !rooms.is_broken(room.id) &&
        players[room.id] < capacity - capacity / kPlacesPerSparePlace)
      return room.id;
  }
  // A world that cannot run would otherwise get a new room for each visitor.
  if (rooms.is_broken(choices.back().id)) return choices.back().id;
  return open_overflow_room(stores, home, choices);
}

}  // namespace dw
