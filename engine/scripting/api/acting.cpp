#include "simulation/motion/acting.h"

#include "scripting/api/scope.h"
#include "simulation/motion/seats.h"

namespace dw {
namespace {

/// Null for a field that is absent, and after a fault.
const Cue* read_cue(const Scope& scope, const Field& id) {
  const std::span<const Cue> cues = scope.content.cues->all();
  const std::optional<size_t> index = id ? choose(id, "cue", cues, &Cue::id) : std::nullopt;
  return index ? &cues[*index] : nullptr;
}

std::string play_traveler(Scope& scope, const Field& request) {
  const PlayerId player = scope.player(request["player"].required());
  const Cue* cue = read_cue(scope, request["cue"]);
  if (request.ok()) scope.change.order({player, Order::Play{cue ? cue->key : CueKey{}}});
  return {};
}

/// Its markers wait as timers do, so they outlast a crash.
std::string play_npc(Scope& scope, const Field& request) {
  const std::optional<ObjectRef> object = scope.changeable_object(request["object"]);
  const Cue* cue = read_cue(scope, request["cue"]);
  if (!object || !request.ok()) return {};
  const Npc* npc = object->find<Npc>();
  if (!npc || !npc->character) return request.reject("only an NPC with clips, or a humanoid one, can play a cue"), "";
  if (cue && !cue->clip.fits(*npc->character->skeleton))
    return request["cue"].reject("it is of another model, and they are not both humanoids"), "";
  if (cue && !cue->markers.empty() && !scope.use(request, &Usage::timers, "timers")) return {};

  const Look* before = scope.state().find<Look>(of_object(object->id));
  Look look = before ? *before : Look();
  look.cue = cue ? cue->key : CueKey{};
  look.cue_began = cue ? scope.change.tick() : 0;
  look == Look() ? scope.change.erase<Look>(of_object(object->id)) : scope.change.update(of_object(object->id), look);

  std::vector<RowKey> pending;
  for (const auto& [key, row] : scope.state().owned_by<ScriptTimer>(of_object(object->id))) {
    if (key.name.starts_with(kMarkerTimerMark)) pending.push_back(key);
  }
  for (const RowKey& key : pending) scope.change.erase<ScriptTimer>(key);
  for (size_t index = 0; cue && index < cue->markers.size(); ++index) {
    const CueMarker& marker = cue->markers[index];
    if (marker.name.empty()) continue;
    scope.change.put(
        of_object(object->id, concat(kMarkerTimerMark, index, marker_event(*cue, marker))),
        ScriptTimer{scope.change.tick() + std::max<Tick>(cue->tick_of(marker), 1), cue->loops ? cue->ticks() : 0});
  }
  return {};
}

std::string playing(Scope& scope, const Field& request) {
  const Player* player = scope.present_player(request["player"]);
  const Cue* cue =
      player ? playing_cue(scope.simulation->live(*player), player->traveler, player->traveler.tick) : nullptr;
  return cue ? canonical_json(json::string(cue->id)) : "null";
}

std::string seat(Scope& scope, const Field& request) {
  const Player* player = scope.present_player(request["player"]);
  const Seat* taken = player ? find_seat(scope.simulation->live(*player), player->traveler.seat) : nullptr;
  return taken ? canonical_json(json::string(player->place->objects[taken->object].id)) : "null";
}

std::string sit(Scope& scope, const Field& request) {
  const Player* player = scope.simulation->find_player(scope.player(request["player"].required()));
  const std::optional<ObjectRef> object = request["object"] ? scope.object(request["object"]) : std::nullopt;
  const Seat* asked = object ? object->find<Seat>() : nullptr;
  if (object && !asked) request["object"].reject("has no \"seat\"");
  if (!player || !request.ok()) return "false";
  if (asked && (&object->place->place() != player->place || scope.simulation->is_taken(asked->key, *player)))
    return "false";
  scope.change.order({player->id, Order::Sit{asked ? asked->key : BodyKey{}}});
  return "true";
}

std::string volume(Scope& scope, const Field& request) {
  const Player* player = scope.present_player(request["player"]);
  const std::optional<size_t> attachment = player ? scope.carried_attachment(*player, request["item"]) : std::nullopt;
  if (!attachment) return "null";
  const auto [from, to, radius] =
      item_volume(scope.simulation->live(*player), player->traveler, *attachment, scope.cue_tick(*player));
  return canonical_json(json::object{{"from", to_json(from)}, {"to", to_json(to)}, {"radius", to_number(radius)}});
}

}  // namespace

std::span<const ScriptOperation> acting_operations() {
  static constexpr ScriptOperation kAll[] = {{"playTraveler", play_traveler},
                                             {"playNpc", play_npc},
                                             {"playing", playing},
                                             {"seat", seat},
                                             {"sit", sit},
                                             {"volume", volume}};
  return kAll;
}

}  // namespace dw
