#include "scripting/api/scope.h"

#include <unordered_map>

#include "reflect/types.h"

namespace dw {
namespace {

struct Listed {
  ScriptOperation operation;
  bool needs_simulation = true;
};

std::unordered_map<std::string_view, Listed> list_operations() {
  std::unordered_map<std::string_view, Listed> all;
  for (const ScriptOperation& operation : state_operations()) all[operation.name] = {operation, false};
  for (const auto some : {object_operations(), player_operations(), acting_operations(), room_operations(),
                          hud_operations(), leaderboard_operations(), query_operations()}) {
    for (const ScriptOperation& operation : some) all[operation.name] = {operation};
  }
  return all;
}

Result<std::string> answer_json(Scope& scope, std::string_view request) {
  static const std::unordered_map<std::string_view, Listed> operations = list_operations();
  std::array<unsigned char, 2048> buffer;
  json::monotonic_resource arena(buffer.data(), buffer.size());
  const json::value parsed = DW_TRY(within("what was passed is not well-formed text", parse_json(request, &arena)));
  Reading reading(parsed);
  const auto found = operations.find(reading.root()["op"].name());
  if (found == operations.end() || (found->second.needs_simulation && !scope.simulation)) {
    return fail(ErrorCode::Invalid, "that cannot be done here");
  }
  std::string text = found->second.operation.run(scope, reading.root());
  DW_TRY(reading.result());
  return text;
}

}  // namespace

Result<std::string> answer(Scope& scope, std::string_view request) {
  /// Storing a row and sending it.
  constexpr int64_t kFuelPerRow = 500;
  const size_t writes = scope.change.overwritten().size();
  Result<std::string> text = request.starts_with('{') ? answer_json(scope, request) : answer_lines(scope, request);
  scope.used.fuel += kFuelPerRow * static_cast<int64_t>(scope.change.overwritten().size() - writes);
  return text;
}

std::optional<ObjectRef> Scope::object(const Field& id) const {
  const std::string_view name = read_object_id(id);
  std::optional<ObjectRef> found = id.ok() ? find_object(simulation->places(), state(), name) : std::nullopt;
  if (!found) id.reject(concat("there is no object ", quote(name), name.contains('\t') ? " any more" : ""));
  return found;
}

std::optional<ObjectRef> Scope::changeable_object(const Field& id) const {
  std::optional<ObjectRef> found = object(id);
  if (!found || found->can_change()) return found;
  id.reject(concat(quote(found->id), " is fixed scenery; give it \"dynamic\": true"));
  return std::nullopt;
}

PlayerId Scope::player(const Field& id) const {
  if (!id) return {};
  const PlayerId player{id.whole_number({1, 1 << 24})};
  if (!state().find<Presence>(of_player(player))) id.reject("that player is not in the room");
  return player;
}

const Player* Scope::present_player(const Field& id) const {
  const Player* found = simulation->find_player(player(id.required()));
  if (!found) id.reject("that player has left");
  return id.ok() ? found : nullptr;
}

const LivePlace* Scope::place(const Field& id) const {
  const PlaceEntry* entry = look_up(id, "place", content.places);
  return entry ? simulation->places().find(entry->id) : nullptr;
}

std::optional<size_t> Scope::carried_attachment(const Player& player, const Field& id) const {
  const Item* item = look_up(id, "item", content.items);
  if (item && !item->equipment) id.reject("has no \"equipment\"");
  if (!id.ok() || !content.rig || !is_carried(content, state(), player.id, item->id)) return std::nullopt;
  return content.rig->find_attachment(item->equipment->attachment) - content.rig->attachments.data();
}

Tick Scope::cue_tick(const Player& player) const {
  const bool is_marked = call && call->handler == ScriptHandler::Marker && call->player == player.id;
  return is_marked ? call->sight.place : player.traveler.tick;
}

bool Scope::use(const Field& request, size_t Usage::* member, std::string_view what) {
  if (++(used.*member) > kHandlerLimits.*member) {
    request.reject(concat("one handler is limited to ", kHandlerLimits.*member, ' ', what));
  }
  return request.ok();
}

std::string_view read_object_id(const Field& field) {
  if (field.required() && field.value().is_string()) return field.value().get_string();
  return field.reject("expected an object's id"), "";
}

double read_number(const Field& field) {
  if (field.required() && field.value().is_number()) return field.value().to_number<double>();
  return field.reject("expected a finite number"), 0;
}

std::string read_text(const Field& field, size_t max_bytes, bool has_lines) {
  if (!field) return {};
  if (field.value().is_number()) return canonical_json(field.value());
  if (!field.value().is_string()) return field.reject("expected text"), "";
  std::string text(field.value().get_string());
  if (text.size() > max_bytes) field.reject(concat("is longer than ", max_bytes, " bytes"));
  std::ranges::replace_if(
      text, [&](char byte) { return byte >= 0 && byte < ' ' && !(has_lines && byte == '\n'); }, ' ');
  return text;
}

Vec3 read_point(const Field& field) { return field.vector(types::kCoordinates); }

std::optional<float> read_yaw(const Field& field) {
  if (!field) return std::nullopt;
  return normalize_angle(JPH::DegreesToRadians(static_cast<float>(std::remainder(read_number(field), 360))));
}

Field read_options(const Field& field, std::initializer_list<std::string_view> keys) { return field.with_keys(keys); }

void read_look(const Field& field, Look& look) {
  read_options(field.required(), {"color", "label", "bar", "prompt", "text", "image", "stance"});
  const auto read = [&](std::string_view key, auto& member, const auto& parse) {
    if (const Field value = field[key]) member = value.value().is_null() ? std::nullopt : std::optional(parse(value));
  };
  read("color", look.color, [](const Field& value) { return value.color(); });
  read("label", look.label, [](const Field& value) { return read_text(value); });
  read("bar", look.bar,
       [](const Field& value) { return static_cast<float>(std::clamp(read_number(value), 0.0, 1.0)); });
  read("prompt", look.prompt, [](const Field& value) { return read_text(value); });
  read("text", look.text, [](const Field& value) { return read_text(value, kMaxPageBytes, true); });
  read("image", look.image, [](const Field& value) { return value.id(); });
  read("stance", look.stance, [](const Field& value) { return value.id(); });
}

double to_number(float value) { return std::round(double{value} * 1e4) / 1e4 + 0.0; }

json::array to_json(Vec3 vector) {
  return {to_number(vector.GetX()), to_number(vector.GetY()), to_number(vector.GetZ())};
}

std::string describe_pose(const std::string& place, Vec3 position, float yaw, bool is_grounded) {
  const double degrees = std::round(double{JPH::RadiansToDegrees(yaw)} * 100) / 100 + 0.0;
  return canonical_json(
      json::object{{"place", place}, {"position", to_json(position)}, {"yaw", degrees}, {"grounded", is_grounded}});
}

}  // namespace dw
