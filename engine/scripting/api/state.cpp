#include "scripting/api/scope.h"
#include "scripting/values.h"

namespace dw {
namespace {

RowId read_owner(const Field& request) {
  if (request["object"]) return of_object(read_object_id(request["object"]));
  return {PlayerId{request["player"].whole_number({0, 1 << 24}, 0)}};
}

std::string get(Scope& scope, const Field& request) {
  const std::string key = request["key"].id();
  RowId id = read_owner(request);
  id.name = key;
  const ScriptValue* value = scope.state().find<ScriptValue>(id);
  return value ? value->json : "";
}

std::string stored(Scope& scope, const Field& request) { return describe_stored(scope.state(), read_owner(request)); }

void keep_one(Scope& scope, const Field& owner, const std::string& key, const Field& given) {
  const bool is_objects = owner.value().is_string();
  const RowId id =
      is_objects ? of_object(read_object_id(owner), key) : of_player(PlayerId{owner.whole_number({0, 1 << 24})}, key);
  const std::string_view text = read_object_id(given);
  const Field root = given.root();
  if (text.size() > kMaxStateBytes) {
    return root.reject(
        concat("the state's ", key, " has ", text.size(), " bytes; one key is limited to ", kMaxStateBytes));
  }
  if (!parse_json(text)) return root.reject(concat("the state's ", key, " holds half of a character"));
  // What a handler has removed takes its state along.
  if (id.object.contains('\t') && !scope.state().find<Spawned>(of_object(id.object))) return;

  const ScriptValue* before = scope.state().find<ScriptValue>(id);
  const size_t growth = text.size() - std::min(text.size(), before ? before->json.size() : 0);
  if (growth > scope.free_bytes)
    return root.reject(concat("a room's state is limited to ", kMaxRoomStateBytes >> 20, " MiB"));
  if (!scope.use(root, &Usage::state_bytes, "bytes of state", text.size())) return;
  scope.free_bytes -= growth;
  scope.change.update(id, ScriptValue{std::string(text)});
}

/// Its values come in threes: an owner, a key and its JSON.
std::string keep(Scope& scope, const Field& request) {
  const std::vector<Field> values = request["values"].elements(3 * kHandlerLimits.state_bytes);
  for (size_t i = 0; i + 2 < values.size() && request.ok(); i += 3)
    keep_one(scope, values[i], values[i + 1].id(), values[i + 2]);
  return {};
}

std::string log(Scope& scope, const Field& request) {
  if (++scope.log_lines > kMaxLogLinesPerHandler) return {};
  const std::string file = request["file"].name("");
  const size_t level = request["level"].choice("level", ScriptLine::kLevelNames).value_or(0);
  ++scope.used.events;
  scope.log({static_cast<ScriptLine::Level>(level),
             std::string(truncate_utf8(read_object_id(request["message"]), kMaxLogLineBytes)),
             std::string(scope.content.program ? scope.content.program->id_at(file) : file), file,
             request["line"].whole_number({0, 1e7}, 0)});
  return {};
}

std::string random(Scope& scope, const Field&) {
  return canonical_json(static_cast<double>(scope.random.next() >> 11) * 0x1p-53);
}

}  // namespace

std::span<const ScriptOperation> state_operations() {
  static constexpr ScriptOperation kAll[] = {
      {"get", get}, {"keep", keep}, {"stored", stored}, {"log", log}, {"random", random}};
  return kAll;
}

}  // namespace dw
