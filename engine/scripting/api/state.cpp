#include <charconv>

#include "scripting/api/scope.h"
#include "scripting/values.h"

namespace dw {
namespace {

RowId read_owner(const Field& request) {
  if (request["object"]) return of_object(read_object_id(request["object"]));
  return {PlayerId{request["player"].whole_number({0, 1 << 24}, 0)}};
}

std::string stored(Scope& scope, const Field& request) { return describe_stored(scope.state(), read_owner(request)); }

bool is_id(std::string_view text) { return text.size() <= kMaxIdBytes && is_printable(text); }

/// From an owner's line, "o" and an object's id or "p" and a player's number, and a key's.
Result<RowId> read_row(std::string_view owner, std::string_view key) {
  const std::string_view rest = owner.substr(std::min<size_t>(owner.size(), 1));
  uint32_t player = 0;
  // The id of what was spawned has a tab.
  const size_t tab = std::min(rest.find('\t'), rest.size());
  if (is_id(key) && owner.starts_with('o') && is_id(rest.substr(0, tab)) &&
      (tab == rest.size() || is_id(rest.substr(tab + 1))))
    return of_object(rest, key);
  if (is_id(key) && owner.starts_with('p') &&
      std::from_chars(rest.data(), rest.data() + rest.size(), player).ec == std::errc())
    return of_player(PlayerId{player}, key);
  return fail(ErrorCode::Invalid, "there is no such state");
}

Result<> keep(Scope& scope, RowId id, std::string_view text) {
  if (text.size() > kMaxStateBytes) {
    return fail(ErrorCode::Limit, "the state's ", id.name, " has ", text.size(), " bytes; one key is limited to ",
                kMaxStateBytes);
  }
  if (!parse_json(text)) return fail(ErrorCode::Invalid, "the state's ", id.name, " holds half of a character");
  // What a handler has removed takes its state along.
  if (id.object.contains('\t') && !scope.state().find<Spawned>(of_object(id.object))) return {};

  const ScriptValue* before = scope.state().find<ScriptValue>(id);
  const size_t growth = text.size() - std::min(text.size(), before ? before->json.size() : 0);
  if (growth > scope.free_bytes)
    return fail(ErrorCode::Limit, "a room's state is limited to ", kMaxRoomStateBytes >> 20, " MiB");
  if ((scope.used.state_bytes += text.size()) > kHandlerLimits.state_bytes)
    return fail(ErrorCode::Limit, "one handler is limited to ", kHandlerLimits.state_bytes, " bytes of state");
  scope.free_bytes -= growth;
  scope.change.update(id, ScriptValue{std::string(text)});
  return {};
}

/// Those that the object sets, and over them, those that it was spawned with.
Result<std::string> props_of(const Scope& scope, std::string_view id) {
  std::optional<ObjectRef> other;
  const bool is_self = scope.self && scope.self->id == id;
  if (!is_self && scope.simulation) other = find_object(scope.simulation->places(), scope.state(), id);
  if (!is_self && !other) return fail(ErrorCode::Invalid, "that object is there no more");
  const Scripted* scripted = (is_self ? *scope.self : *other).find<Scripted>();
  const Spawned* spawned = scope.state().find<Spawned>(of_object(id));
  if (!scripted || !spawned || spawned->props.empty()) return scripted ? scripted->props : "{}";
  json::value merged = *parse_json(scripted->props);
  const json::value own = parse_json(spawned->props).value_or(json::object());
  for (const auto& [key, value] : own.is_object() ? own.get_object() : json::object()) merged.get_object()[key] = value;
  return canonical_json(merged);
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

Result<std::string> answer_lines(Scope& scope, std::string_view request) {
  std::vector<std::string_view> lines;
  for (const auto line : std::views::split(request, '\n')) lines.emplace_back(line);
  if (lines.empty()) lines.emplace_back();
  if (lines[0] == "props" && lines.size() == 2) return props_of(scope, lines[1]);
  if (lines[0] == "get" && lines.size() == 3) {
    const ScriptValue* value = scope.state().find<ScriptValue>(DW_TRY(read_row(lines[1], lines[2])));
    return value ? value->json : "";
  }
  if (lines[0] != "keep" || lines.size() % 3 != 1) return fail(ErrorCode::Invalid, "that cannot be done here");
  for (size_t i = 1; i < lines.size(); i += 3)
    DW_TRY(keep(scope, DW_TRY(read_row(lines[i], lines[i + 1])), lines[i + 2]));
  return "";
}

std::span<const ScriptOperation> state_operations() {
  static constexpr ScriptOperation kAll[] = {{"stored", stored}, {"log", log}, {"random", random}};
  return kAll;
}

}  // namespace dw
