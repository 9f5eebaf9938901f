#include "scripting/api/scope.h"
#include "simulation/rules/belongings.h"
#include "simulation/rules/effects.h"
#include "simulation/state/queries.h"

namespace dw {
namespace {

std::string time(Scope& scope, const Field&) {
  return canonical_json(static_cast<double>(scope.change.tick()) / kTicksPerSecond);
}

std::string players(Scope& scope, const Field& request) {
  const Field filter = read_options(request["filter"], {"team", "place"});
  const std::string team = filter["team"].name("");
  const LivePlace* place = filter["place"] ? scope.place(filter["place"]) : nullptr;
  json::array ids;
  for (const Player& player : scope.simulation->players()) {
    scope.used.fuel += kFuelPerEntry;
    const Badge* badge = scope.state().find<Badge>(of_player(player.id));
    if ((place && player.place != &place->place()) || (!team.empty() && (!badge || badge->team != team))) continue;
    if (scope.state().find<Presence>(of_player(player.id))) ids.push_back(std::to_underlying(player.id));
  }
  return canonical_json(ids);
}

const Mechanism* read_template(const Scope& scope, const Field& field) {
  const Mechanism* found = scope.content.find_mechanism(Mechanism::Kind::Template, field.id());
  if (found) return found;
  std::vector<std::string_view> ids;
  for (const Mechanism& each : scope.content.mechanisms) {
    if (each.kind == Mechanism::Kind::Template) ids.push_back(each.id);
  }
  return field.choice("template", ids), nullptr;
}

std::string objects(Scope& scope, const Field& request) {
  const Field filter = read_options(request["filter"], {"script", "template", "place"});
  const Program* program = scope.content.program.get();
  const Script* script = filter["script"] && program ? look_up(filter["script"], "script", program->scripts) : nullptr;
  const Mechanism* source = filter["template"] ? read_template(scope, filter["template"]) : nullptr;
  const LivePlace* wanted = filter["place"] ? scope.place(filter["place"]) : nullptr;
  json::array ids;
  for (const LivePlace& place : scope.simulation->places().all()) {
    if (wanted && wanted != &place) continue;
    for_each_scripted(place, scope.state(), [&](const ObjectRef& object) {
      scope.used.fuel += kFuelPerEntry;
      if (source && (!object.source || object.source->id != source->id)) return;
      if (!script || script_of(scope.content, object) == script) ids.emplace_back(object.id);
    });
  }
  return canonical_json(ids);
}

std::string spawn_one(Scope& scope, const Field& request) {
  const Mechanism* source = read_template(scope, request["template"]);
  const Field options = read_options(request["options"], {"yaw", "props"});
  Spawned spawned{.position = to_float3(read_point(request["position"])), .yaw = read_yaw(options["yaw"]).value_or(0)};
  if (const Field props = options["props"]; props && source) {
    const Scripted* scripted =
        find_sorted(scope.content.find_place(source->place)->templates, source->id)->find<Scripted>();
    scripted ? find_sorted(scope.content.program->scripts, scripted->script)->check_props(props)
             : props.reject("the template has no script");
    spawned.props = canonical_json(props.value());
    if (spawned.props.size() > kMaxNameBytes * 4) props.reject(concat("are limited to ", kMaxNameBytes * 4, " bytes"));
  }
  if (!scope.use(request, &Usage::spawns, "spawns")) return {};
  return canonical_json(json::string(spawn(scope.content, scope.change, *source, std::move(spawned))));
}

std::string despawn_all(Scope& scope, const Field& request) {
  if (const Mechanism* source = read_template(scope, request["template"])) despawn_all_but(scope.change, *source, 0);
  return {};
}

std::string flag(Scope& scope, const Field& request) {
  const std::optional<size_t> index = choose(request["name"], "flag", scope.content.flags, std::identity());
  if (!index) return {};
  const std::string& name = scope.content.flags[*index];
  const bool before = is_set(scope.state(), name);
  const bool on = request["on"].flag(before);
  if (on != before) scope.change.put(of_room(name), Flag{on});
  return to_text(on);
}

std::string restore(Scope& scope, const Field& request) {
  const Item* item = look_up(request["item"], "item", scope.content.items);
  if (item && !is_free(scope.state(), item->id)) release_item(scope.change, item->id, false);
  return {};
}

std::string say(Scope& scope, const Field& request) {
  const bool is_hint = read_options(request["options"], {"hint"})["hint"].flag(false);
  const PlayerId player = scope.player(request["player"]);
  std::string text = read_text(request["text"].required(), kMaxPageBytes);
  if (scope.use(request, &Usage::events, "words, sounds and bursts")) {
    scope.change.emit(Address::only(player), {is_hint ? Event::Kind::Hint : Event::Kind::Words, std::move(text)});
  }
  return {};
}

std::string sound(Scope& scope, const Field& request) {
  const std::string name = request["name"].name();
  if (!scope.content.sounds.contains(name) && !std::ranges::contains(kBuiltInEffects, name)) {
    std::vector<std::string_view> names(std::from_range, scope.content.sounds | std::views::keys);
    names.append_range(kBuiltInEffects);
    request["name"].choice("sound", names);
  }
  const PlayerId id = scope.player(request["player"]);
  const std::optional<Vec3> given = request["position"] ? std::optional(read_point(request["position"])) : std::nullopt;
  const LivePlace* place = request["place"] ? scope.place(request["place"]) : nullptr;
  if (!scope.use(request, &Usage::events, "words, sounds and bursts")) return {};
  if (id != PlayerId{}) {
    const Player* player = scope.simulation->find_player(id);
    if (player)
      scope.change.emit(Address::only(id),
                        {Event::Kind::Sound, name, to_float3(scope.simulation->context_of(*player).center())});
  } else if (scope.self) {
    const Vec3 position = given ? *given : pose_of(*scope.self, scope.state(), scope.change.tick()).position;
    play_sound(scope.change, name, (place ? place : scope.self->place)->place().id, to_float3(position));
  }
  return {};
}

std::string burst(Scope& scope, const Field& request) {
  burst_type().read(request["style"].required());
  const std::optional<Vec3> given = request["position"] ? std::optional(read_point(request["position"])) : std::nullopt;
  const LivePlace* place = request["place"] ? scope.place(request["place"]) : nullptr;
  if (!scope.use(request, &Usage::events, "words, sounds and bursts") || !scope.self) return {};
  const Vec3 position = given ? *given : pose_of(*scope.self, scope.state(), scope.change.tick()).position;
  show_burst(scope.change, canonical_json(request["style"].value()), (place ? place : scope.self->place)->place().id,
             to_float3(position));
  return {};
}

}  // namespace

std::span<const ScriptOperation> room_operations() {
  static constexpr ScriptOperation kAll[] = {
      {"time", time}, {"players", players}, {"objects", objects}, {"spawn", spawn_one}, {"despawn", despawn_all},
      {"flag", flag}, {"restore", restore}, {"say", say},         {"sound", sound},     {"burst", burst}};
  return kAll;
}

}  // namespace dw
