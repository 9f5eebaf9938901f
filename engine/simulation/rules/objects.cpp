#include "simulation/rules/objects.h"

#include "simulation/state/queries.h"

namespace dw {
namespace {

ObjectRef listed(const LivePlace& place, uint32_t index) {
  const Object& object = place.place().objects[index];
  return {&place, object.id, &object};
}

/// The object's own, and those that players have about it.
template <class Value>
void erase_about(Transaction& change, const std::string& object) {
  const RowTable<Value>& rows = change.state().all<Value>();
  for (auto row = rows.begin(); row != rows.end();) {
    const PlayerId player = row->first.player;
    const auto [first, end] = change.state().owned_by<Value>(RowId{player, object});
    for (row = first; row != end;) change.erase<Value>(RowKey((row++)->first));
    row = change.state().owned_by<Value>(player).end();
  }
}

template <class... Values>
void erase_all_about(Transaction& change, const std::string& object) {
  (erase_about<Values>(change, object), ...);
}

}  // namespace

std::optional<ObjectRef> find_object(const LivePlace& place, const State& state, std::string_view id) {
  if (const Object* object = place.place().find_object(id)) return ObjectRef{&place, object->id, object};
  const Spawned* spawned = state.find<Spawned>(of_object(id));
  const Template* source = spawned ? find_sorted(place.place().templates, spawned->source) : nullptr;
  if (!source || (!spawned->place.empty() && spawned->place != place.place().id)) return std::nullopt;
  return ObjectRef{&place, std::string(id), &source->object, source};
}

std::optional<ObjectRef> find_object(const LivePlaces& places, const State& state, std::string_view id) {
  for (const LivePlace& place : places.all()) {
    if (std::optional<ObjectRef> found = find_object(place, state, id)) return found;
  }
  return std::nullopt;
}

Pose pose_of(const ObjectRef& object, const State& state, Tick tick) {
  const LivePlace& place = *object.place;
  if (const LiveProp* prop = object.find<Prop>() ? place.find_prop(object.id) : nullptr)
    return place.resolve(prop->state.placement, tick);
  if (!object.source) return place.object_pose(place.place().index_of(*object.object), tick);
  if (const LiveNpc* npc = place.find_npc(object.id)) return place.stance_of(*npc, tick).pose;
  const auto body = std::ranges::find(place.spawned_bodies(), object.id, &Body::id);
  if (body != place.spawned_bodies().end()) return body->pose_at(tick);
  const Spawned* spawned = state.find<Spawned>(of_object(object.id));
  return spawned ? rest_pose(*object.source, *spawned) : Pose();
}

void for_each_scripted(const LivePlace& place, const State& state, const std::function<void(const ObjectRef&)>& visit) {
  for (const Scripted& scripted : place.place().all<Scripted>()) visit(listed(place, scripted.object));
  for_each_spawned(place, state, visit);
}

void for_each_spawned(const LivePlace& place, const State& state, const std::function<void(const ObjectRef&)>& visit) {
  for (const Template& source : place.place().templates) {
    for (const auto* row : spawned_from(state, source.id, place.place().id))
      visit({&place, row->first.object, &source.object, &source});
  }
}

const Script* script_of(const Content& content, const ObjectRef& object) {
  const Scripted* scripted = content.program ? object.find<Scripted>() : nullptr;
  return scripted ? find_sorted(content.program->scripts, scripted->script) : nullptr;
}

bool is_hidden(const ObjectRef& object, const State& state, PlayerId player) {
  return shown_by_script(object.place->place(), *object.object, object.id, state, player) == false;
}

std::string spawn(const Content& content, Transaction& change, const Mechanism& source, Spawned spawned) {
  const Template& kind = *find_sorted(content.find_place(source.place)->templates, source.id);
  despawn_all_but(change, source, kind.limit - 1);
  std::string id = concat(source.id, '\t', change.next_revision());
  spawned.source = source.id;
  spawned.place = source.place;
  spawned.tick = change.tick();
  change.put(of_object(id), std::move(spawned));
  if (kind.find<Scripted>()) post(change, {ScriptHandler::Start, id});
  return id;
}

void despawn(Transaction& change, const std::string& id) {
  erase_all_about<Handling, Spent, Occupied, ScriptValue, Started, ScriptTimer, Inside, Showing, Look, Goal, Spawned>(
      change, id);
}

void despawn_all_but(Transaction& change, const Mechanism& source, size_t newest) {
  const auto spawned = spawned_from(change.state(), source.id, source.place);
  for (size_t i = 0; i + newest < spawned.size(); ++i) despawn(change, std::string(spawned[i]->first.object));
}

std::string marker_event(const Cue& cue, const CueMarker& marker) {
  return canonical_json(json::object{{"cue", cue.id}, {"name", marker.name}});
}

void post(Transaction& change, ScriptCall call) {
  change.put(of_room(sortable(change.next_revision())), std::move(call));
}

void post(const Content& content, Transaction& change, const ObjectRef& object, ScriptCall call) {
  const Script* script = script_of(content, object);
  if (!script || !script->handles(call.handler)) return;
  call.object = object.id;
  post(change, std::move(call));
}

}  // namespace dw
