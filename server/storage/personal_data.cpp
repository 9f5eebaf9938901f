#include "storage/personal_data.h"

#include "simulation/saves/journey.h"
#include "simulation/saves/progress.h"
#include "storage/sql/directory.h"
#include "storage/sql/players/progress_store.h"
#include "storage/sql/sql_store.h"
#include "storage/sql/worlds/world_store.h"

namespace dw {
namespace {

json::object describe_progress(std::span<const Row> rows) {
  json::object state;
  json::object items;
  json::object scores;
  for (const Row& row : rows) {
    if (const auto* value = std::get_if<ScriptValue>(&row.value))
      state[row.key.name] = parse_json(value->json).value_or(nullptr);
    if (const auto* stack = std::get_if<Stack>(&row.value)) items[row.key.name] = stack->count;
    if (const auto* best = std::get_if<Best>(&row.value)) scores[row.key.name] = best->score;
  }
  return {{"state", std::move(state)}, {"items", std::move(items)}, {"scores", std::move(scores)}};
}

/// With what that room alone has of the player.
Result<json::object> describe_journey(const Stores& stores, const RoomEntry& room, PlayerId player) {
  const std::optional<PlayerRecord> record = DW_TRY(stores.ledger.find_player(room.id, player));
  const Journey journey = record ? DW_TRY(decode_journey(record->journey)) : Journey();
  const State state = DW_TRY(decode_state(DW_TRY(read_state(stores.sql, room.id)))).state;
  json::object described = describe_progress(progress_of(state, player));
  for (const std::string& item : state.items_held_by(player)) described["items"].get_object()[item] = 1;
  for (const auto& [key, row] : state.all<Score>()) {
    if (row.value.player == player) described["scores"].get_object()[key.object] = row.value.score;
  }
  described.insert(
      {{"room", room.label()}, {"player", std::to_underlying(player)}, {"name", journey.name}, {"coat", journey.coat}});
  if (const std::optional<Whereabouts>& at = journey.whereabouts)
    described.insert({{"place", at->place}, {"position", json::array{at->position.x, at->position.y, at->position.z}}});
  return described;
}

}  // namespace

Result<json::object> export_play(const Stores& stores, const Identity& identity) {
  WorldStore worlds(stores.sql);
  json::array journeys;
  const auto read = [](const SqlRow& row) { return std::pair(row.text(0), row.player(1)); };
  for (const auto& [id, player] : DW_TRY(
           stores.sql.rows("SELECT room, id FROM players WHERE token_hash = ? ORDER BY room, id", {identity}, read))) {
    const RoomEntry room = DW_TRY(stores.directory.find(id));
    json::object journey = DW_TRY(describe_journey(stores, room, player));
    journey["world"] = DW_TRY(worlds.find_by_key(room.belonging.world)).id;
    journeys.push_back(std::move(journey));
  }
  json::object progress;
  for (const std::string& world :
       DW_TRY(stores.sql.rows("SELECT world FROM progress WHERE identity = ?", {identity}, text_column))) {
    const std::vector<StateRecord> records = DW_TRY(ProgressStore(stores.sql).read(world, identity));
    const std::string id = DW_TRY(worlds.find_by_key(world)).id;
    progress[id] = describe_progress(DW_TRY(decode_progress(records, PlayerId{1})));
  }
  json::object avatars;
  const auto read_avatar = [](const SqlRow& row) { return std::pair(row.text(0), row.digest(1)); };
  for (const auto& [world, file] :
       DW_TRY(stores.sql.rows("SELECT world, hash FROM avatars WHERE identity = ?", {identity}, read_avatar)))
    avatars[DW_TRY(worlds.find_by_key(world)).id] = file.hex();
  return json::object{
      {"journeys", std::move(journeys)}, {"progress", std::move(progress)}, {"avatars", std::move(avatars)}};
}

}  // namespace dw
