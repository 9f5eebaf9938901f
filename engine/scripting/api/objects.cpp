#include "reflect/types.h"
#include "scripting/api/scope.h"
#include "simulation/rules/effects.h"
#include "simulation/state/queries.h"

namespace dw {
namespace {

constexpr Range kNpcSpeeds{0.1, 12};
/// A year.
constexpr double kMaxSeconds = 31'536'000;

Tick read_ticks(const Field& field) {
  const double seconds = read_number(field);
  if (seconds < 0 || seconds > kMaxSeconds) field.reject(concat("must be from 0 to ", static_cast<int>(kMaxSeconds)));
  return field.ok() ? static_cast<Tick>(std::llround(seconds * kTicksPerSecond)) : 0;
}

std::string describe(Scope& scope, const Field& request) {
  const std::string_view id = read_object_id(request["object"]);
  const std::optional<ObjectRef> object =
      scope.self && scope.self->id == id ? *scope.self : scope.object(request["object"]);
  if (!object) return {};
  const Scripted* scripted = object->find<Scripted>();
  const auto text = [](const std::string* name) { return name ? canonical_json(json::string(*name)) : "null"; };
  return concat(R"({"place":)", text(&object->place->place().id), R"(,"script":)",
                text(scripted ? &scripted->script : nullptr), R"(,"template":)",
                text(object->source ? &object->source->id : nullptr), '}');
}

std::string exists(Scope& scope, const Field& request) {
  return to_text(find_object(scope.simulation->places(), scope.state(), read_object_id(request["object"])).has_value());
}

Quat rest_rotation(const Scope& scope, const ObjectRef& object) {
  return (object.source ? rest_pose(*object.source, *scope.state().find<Spawned>(of_object(object.id)))
                        : object.object->pose)
      .rotation;
}

std::string locate(Scope& scope, const Field& request) {
  const std::optional<ObjectRef> object = scope.object(request["object"]);
  if (!object) return {};
  Pose pose = pose_of(*object, scope.state(), scope.change.tick());
  // It is as good as there, although clients are told a moment ahead.
  if (const Goal* goal = scope.state().find<Goal>(of_object(object->id));
      goal && goal->kind == Goal::Kind::Slide && goal->ticks == 0) {
    pose = {Vec3(goal->position),
            goal->turn ? yaw_rotation(*goal->turn) * rest_rotation(scope, *object) : pose.rotation};
  }
  return describe_pose(object->place->place().id, pose.position, yaw_of(pose.rotation));
}

void set_goal(Scope& scope, const ObjectRef& object, Goal goal) {
  goal.place = object.place->place().id;
  goal.serial = scope.change.next_revision();
  scope.change.put(of_object(object.id), std::move(goal));
}

void check_slides(const Scope& scope, const ObjectRef& object, const Field& id) {
  if (object.find<Npc>()) return;
  if (object.find<Platform>() || object.find<Door>())
    return id.reject(concat(quote(object.id), " moves by itself; set `open` or `running`"));
  const Place& place = object.place->place();
  if (object.source) return;
  if (object.object->carrier)
    return id.reject(concat(quote(object.id), " moves with ", quote(place.objects[*object.object->carrier].id)));
  if (!can_slide(place, *object.object))
    return id.reject(concat(quote(object.id), " cannot be moved; give it \"dynamic\": true"));
  if (object.place->find_body(body_key(object.id))) return;

  std::set<std::string_view> moved{object.id};
  for (const Body& body : object.place->bodies()) {
    if (body.course && !body.source) moved.insert(body.id);
  }
  for (const auto& [key, row] : scope.state().all<Goal>()) {
    if (const Object* other = place.find_object(key.object); other && can_slide(place, *other))
      moved.insert(key.object);
  }
  if (moved.size() > kMaxMovedPerPlace)
    id.reject(concat("scripts can move at most ", kMaxMovedPerPlace, " of a place's objects"));
}

std::string move_to(Scope& scope, const Field& request) {
  const std::optional<ObjectRef> object = scope.changeable_object(request["object"]);
  const Vec3 position = read_point(request["position"]);
  const Field options = read_options(request["options"], {"seconds", "yaw"});
  const auto ticks = static_cast<uint32_t>(options["seconds"] ? read_ticks(options["seconds"]) : 0);
  const std::optional<float> yaw = read_yaw(options["yaw"]);
  if (!request.ok()) return {};
  if (object->find<Prop>()) {
    if (ticks > 0) return options["seconds"].reject("a prop can only be put somewhere at once"), "";
    const Placement placement = Placement::of({position, yaw_rotation(yaw.value_or(0))});
    return scope.change.put(of_object(object->id), Handling{.place = object->place->place().id, .from = placement}), "";
  }
  check_slides(scope, *object, request["object"]);
  if (!request.ok()) return {};
  const auto turn_to = [&](float wanted) { return normalize_angle(wanted - yaw_of(rest_rotation(scope, *object))); };
  set_goal(
      scope, *object,
      {.kind = Goal::Kind::Slide, .position = to_float3(position), .turn = yaw.transform(turn_to), .ticks = ticks});
  return {};
}

std::optional<ObjectRef> read_npc(const Scope& scope, const Field& id) {
  std::optional<ObjectRef> object = scope.object(id);
  if (object && !object->find<Npc>()) id.reject(concat(quote(object->id), " cannot walk; give it \"npc\""));
  return object;
}

std::string walk_to(Scope& scope, const Field& request) {
  const std::optional<ObjectRef> npc = read_npc(scope, request["object"]);
  const Goal goal{.kind = Goal::Kind::Walk,
                  .position = to_float3(read_point(request["position"])),
                  .speed = read_options(request["options"], {"speed"})["speed"].number(kNpcSpeeds, 2)};
  if (request.ok()) set_goal(scope, *npc, goal);
  return {};
}

std::string follow(Scope& scope, const Field& request) {
  const std::optional<ObjectRef> npc = read_npc(scope, request["object"]);
  const Field options = read_options(request["options"], {"speed", "within"});
  const Goal goal{.kind = Goal::Kind::Follow,
                  .speed = options["speed"].number(kNpcSpeeds, 2),
                  .player = scope.player(request["player"]),
                  .within = options["within"].number({0.5, 50}, 1.2F)};
  if (!request.ok()) return {};
  // A script may well say so again at each beat of a timer.
  const Goal* before = scope.state().find<Goal>(of_object(npc->id));
  if (!before ||
      std::tie(before->player, before->speed, before->within) != std::tie(goal.player, goal.speed, goal.within))
    set_goal(scope, *npc, goal);
  return {};
}

std::string stop(Scope& scope, const Field& request) {
  const std::optional<ObjectRef> object = scope.object(request["object"]);
  if (!object) return {};
  const LiveNpc* npc = object->place->find_npc(object->id);
  const bool is_on_route = npc && npc->npc->route && !npc->course;
  if (is_on_route || scope.state().find<Goal>(of_object(object->id))) set_goal(scope, *object, {});
  return {};
}

std::string remove(Scope& scope, const Field& request) {
  const std::string id(read_object_id(request["object"]));
  if (!id.contains('\t')) request["object"].reject(concat(quote(id), " was not spawned; hide it instead"));
  if (request.ok()) despawn(scope.change, id);
  return {};
}

std::string visible(Scope& scope, const Field& request) {
  const std::optional<ObjectRef> object = scope.object(request["object"]);
  if (!object) return {};
  return to_text(shown_by_script(object->place->place(), *object->object, object->id, scope.state(), {})
                     .value_or(object->object->visible));
}

std::string hide(Scope& scope, const Field& request) {
  const std::optional<ObjectRef> object = scope.changeable_object(request["object"]);
  const PlayerId player = scope.player(request["player"]);
  const bool is_shown = !request["hidden"].flag(true);
  if (!request.ok()) return {};
  const Showing* shared = player == PlayerId{} ? nullptr : scope.state().find<Showing>(of_object(object->id));
  const RowId id{player, object->id};
  // Only what differs takes a row.
  const bool is_usual = is_shown && object->object->visible && (!shared || shared->is_shown);
  is_usual ? scope.change.erase<Showing>(id) : scope.change.update(id, Showing{is_shown});
  return {};
}

void check_signs(const ObjectRef& object, const Look& look, const Field& given) {
  if (given["text"] && look.text && !object.find<Text>())
    given["text"].reject(concat(quote(object.id), " has no \"text\" to change"));
  if (!given["image"] || !look.image) return;
  const Poster* poster = object.find<Poster>();
  if (!poster) return given["image"].reject(concat(quote(object.id), " has no \"poster\" to change"));
  choose(given["image"], "alternate of the poster", poster->alternates,
         [](const auto& each) -> auto& { return each.first; });
}

std::string look(Scope& scope, const Field& request) {
  const std::optional<ObjectRef> object = scope.changeable_object(request["object"]);
  const RowId id{scope.player(request["player"]), read_object_id(request["object"])};
  const Look* before = scope.state().find<Look>(id);
  Look after = before ? *before : Look();
  read_look(request["look"], after);
  if (object && request.ok()) check_signs(*object, after, request["look"]);
  if (object && request.ok())
    after == Look() ? scope.change.erase<Look>(id) : scope.change.update(id, std::move(after));
  return {};
}

std::string work(Scope& scope, const Field& request) {
  const auto kind = static_cast<Mechanism::Kind>(request["kind"].choice("kind", Mechanism::kKindNames).value_or(0));
  const std::string_view id = read_object_id(request["object"]);
  const Mechanism* mechanism = scope.content.find_mechanism(kind, id);
  if (!mechanism)
    return request.reject(concat(quote(id), " is no ", Mechanism::kKindNames[std::to_underlying(kind)])), "";
  const bool on = request["on"].flag(is_on(scope.content, scope.state(), id));
  if (request.ok()) set_mechanism(scope.content, scope.change, *mechanism, on);
  return to_text(on);
}

std::string timer(Scope& scope, const Field& request) {
  const std::optional<ObjectRef> object = scope.object(request["object"]);
  const std::string name = request["name"].id();
  const Tick ticks = std::max<Tick>(read_ticks(request["seconds"]), 1);
  if (!scope.use(request, &Usage::timers, "timers")) return {};
  const RowTable<ScriptTimer>& timers = scope.state().all<ScriptTimer>();
  if (!timers.contains(of_object(object->id, name))) {
    const auto count =
        static_cast<size_t>(std::ranges::distance(scope.state().owned_by<ScriptTimer>(of_object(object->id))));
    if (count >= kMaxTimersPerObject)
      return request.reject(concat("an object is limited to ", kMaxTimersPerObject, " timers")), "";
    if (timers.size() >= kMaxRoomTimers)
      return request.reject(concat("a room is limited to ", kMaxRoomTimers, " timers")), "";
  }
  scope.change.put(of_object(object->id, name),
                   ScriptTimer{scope.change.tick() + ticks, request["repeats"].flag(false) ? ticks : 0});
  return {};
}

std::string cancel(Scope& scope, const Field& request) {
  scope.change.erase<ScriptTimer>(of_object(read_object_id(request["object"]), request["name"].id()));
  return {};
}

std::string send(Scope& scope, const Field& request) {
  const std::string_view to = request["object"] ? read_object_id(request["object"]) : "";
  const std::string name = request["name"].id();
  const std::string_view data = read_object_id(request["data"]);
  if (!scope.call) request.reject("only a handler can send a message");
  if (data.size() > kMaxMessageBytes) request["data"].reject(concat("is limited to ", kMaxMessageBytes, " bytes"));
  if (scope.state().all<ScriptCall>().size() >= kMaxWaitingMessages)
    request.reject(concat(kMaxWaitingMessages, " messages are waiting already"));
  if (!request.ok()) return {};
  if (scope.call->depth == kMaxMessageDepth)
    return request.reject(concat("messages have answered messages ", kMaxMessageDepth, " times over")), "";
  post(scope.change, {.handler = ScriptHandler::Message,
                      .object = std::string(to),
                      .event = canonical_json(json::object{{"name", name}, {"data", data}, {"from", scope.self->id}}),
                      .depth = scope.call->depth + 1});
  return {};
}

}  // namespace

std::span<const ScriptOperation> object_operations() {
  static constexpr ScriptOperation kAll[] = {
      {"describe", describe}, {"exists", exists}, {"locate", locate}, {"moveTo", move_to},  {"walkTo", walk_to},
      {"follow", follow},     {"stop", stop},     {"remove", remove}, {"visible", visible}, {"hide", hide},
      {"look", look},         {"switch", work},   {"timer", timer},   {"cancel", cancel},   {"send", send}};
  return kAll;
}

}  // namespace dw
