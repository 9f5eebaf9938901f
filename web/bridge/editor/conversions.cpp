#include "conversions.h"

#include <algorithm>

namespace dw::editor {
namespace {

template <class Value>
Js floats_of(std::span<const Value> values) {
  return copy_of<float>({reinterpret_cast<const float*>(values.data()), values.size_bytes() / sizeof(float)});
}

Js vector_to_js(Vec3 vector) { return to_js(Triple{vector[0], vector[1], vector[2]}); }

Js lines_to_js(const LineList& lines) {
  return object_of({{"ends", floats_of(lines.ends())}, {"colors", copy_of(lines.colors())}});
}

Js pivot_to_js(const Pose& pivot) {
  const Quat& turn = pivot.rotation;
  return object_of({{"position", vector_to_js(pivot.position)},
                    {"rotation", Js::array(std::vector{turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()})}});
}

Js marker_to_js(const ShownMarker& marker, std::span<const uint32_t> selection) {
  constexpr const char* kKinds[] = {"group",  "light", "sound",  "trigger",   "portal",
                                    "hidden", "role",  "script", "particles", "spawn"};
  const bool selected = marker.kind != Marker::Kind::Spawn && std::ranges::contains(selection, marker.object);
  return object_of({{"kind", Js(kKinds[std::to_underlying(marker.kind)])},
                    {"position", vector_to_js(marker.position)},
                    {"selected", Js(selected)}});
}

}  // namespace

Vec3 vector_from(const Js& triple) { return {triple[0].as<float>(), triple[1].as<float>(), triple[2].as<float>()}; }
Pixel pixel_from(const Js& pixel) { return {pixel["x"].as<float>(), pixel["y"].as<float>()}; }
Space space_from(const Js& space) { return space.as<std::string>() == "local" ? Space::Local : Space::World; }

ViewCamera camera_from(const Js& camera) {
  return {.position = vector_from(camera["position"]),
          .focus = vector_from(camera["focus"]),
          .vertical_fov_degrees = camera["fov"].as<float>(),
          .near = camera["near"].as<float>(),
          .far = camera["far"].as<float>(),
          .size = pixel_from(camera["size"])};
}

Gesture gesture_from(const Js& gesture) {
  using enum Gesture::Kind;
  const auto kind = gesture["kind"].as<std::string>();
  return {.kind = kind == "move" ? Move : (kind == "rotate" ? Rotate : Scale),
          .space = space_from(gesture["space"]),
          .amount = vector_from(gesture["amount"]),
          .snap = gesture["snap"].as<float>()};
}

Overlays overlays_from(const Js& names) {
  const auto has = [&](const char* name) { return names.call<bool>("includes", Js(name)); };
  return {.collision = has("collision"), .reach = has("reach"), .routes = has("routes")};
}

std::vector<Placement> placements_from(const Js& placements) {
  const auto triple = [](const Js& list) {
    return Triple{list[0].as<double>(), list[1].as<double>(), list[2].as<double>()};
  };
  std::vector<Placement> read;
  for (const Js& each : placements) {
    read.push_back(
        {each["id"].as<std::string>(), triple(each["position"]), triple(each["rotation"]), triple(each["scale"])});
  }
  return read;
}

ListedTraveler traveler_from(const Js& traveler) {
  return {.id = PlayerId{traveler["id"].as<uint32_t>()},
          .name = traveler["name"].as<std::string>(),
          .coat = traveler["coat"].as<uint8_t>(),
          .feet = to_float3(vector_from(traveler["position"])),
          .yaw = JPH::DegreesToRadians(traveler["yaw"].as<float>())};
}

Js object_of(std::initializer_list<std::pair<const char*, Js>> members) {
  Js object = Js::object();
  for (const auto& [key, value] : members) object.set(key, value);
  return object;
}

RehearsalRequest rehearsal_from(const Js& request) {
  using Kind = RehearsalRequest::Kind;
  const auto text = [&](const char* key) { return request[key].as<std::string>(); };
  RehearsalRequest read{.kind = text("kind") == "npc"      ? Kind::Npc
                                : text("kind") == "avatar" ? Kind::Avatar
                                                           : Kind::Traveler,
                        .id = text("id"),
                        .speed = request["speed"].as<float>(),
                        .direction = JPH::DegreesToRadians(request["direction"].as<float>()),
                        .stance = text("stance"),
                        .attachments = emscripten::vecFromJSArray<std::string>(request["attachments"]),
                        .cue = text("cue"),
                        .cues = request["cues"].as<uint32_t>(),
                        .jumps = request["jumps"].as<uint32_t>()};
  if (const auto* fact = std::ranges::find(kFactNames, text("doing")); fact != std::end(kFactNames))
    read.facts = facts(static_cast<Fact>(fact - kFactNames));
  return read;
}

Js to_js(const RehearsalReport& report) {
  return object_of({{"states", Js::array(report.states)},
                    {"cues", Js::array(report.cues)},
                    {"stances", Js::array(report.stances)},
                    {"center", Js::array(std::vector{report.center.x, report.center.y, report.center.z})},
                    {"height", Js(report.height)},
                    {"yaw", Js(report.yaw)}});
}

Js to_js(const Error& error) { return Js::global("Error").new_(error.message); }
Js to_js(const Triple& triple) { return Js::array(triple.begin(), triple.end()); }
Js to_js(ByteView bytes) { return bytes.empty() ? Js::null() : copy_of(bytes); }

Js to_js(const Placement& placement) {
  return object_of({{"id", Js(placement.id)},
                    {"position", to_js(placement.position)},
                    {"rotation", to_js(placement.rotation)},
                    {"scale", to_js(placement.scale)}});
}

Js to_js(const Fault& fault) {
  const auto step_to_js = [](const auto& step) { return std::visit([](const auto& key) { return Js(key); }, step); };
  return object_of({{"path", array_of(fault.path, step_to_js)}, {"cause", Js(fault.cause)}});
}

Js to_js(const Script& script) {
  Js handlers = Js::array();
  for (size_t handler = 0; handler < script.handlers.size(); ++handler) {
    if (script.handlers[handler]) handlers.call<void>("push", std::string(kHandlerNames[handler]));
  }
  const auto prop_to_js = [](const auto& prop) { return Js::array(std::vector{prop.first, prop.second}); };
  return object_of({{"id", Js(script.id)},
                    {"handlers", handlers},
                    {"props", array_of(script.props, prop_to_js)},
                    {"imports", Js::array(script.imports)}});
}

Js to_js(const ViewCamera& camera) {
  return object_of({{"position", vector_to_js(camera.position)}, {"focus", vector_to_js(camera.focus)}});
}

Js to_js(const Picture& picture, const EditSession& session) {
  const auto marker = [&](const ShownMarker& shown) { return marker_to_js(shown, session.selection()); };
  Js out = object_of({{"frame", to_js(picture.frame)},
                      {"markers", array_of(picture.markers, marker)},
                      {"pivot", picture.pivot ? pivot_to_js(*picture.pivot) : Js::null()}});
  if (picture.overlays) out.set("overlays", lines_to_js(*picture.overlays));
  if (picture.guides) out.set("guides", lines_to_js(*picture.guides));
  if (picture.silhouette) out.set("silhouette", floats_of<Float3>(*picture.silhouette));
  if (const std::optional<ShownRelief>& shown = picture.relief) {
    out.set("relief", object_of({{"key", Js(shown->key.hex())},
                                 {"heights", copy_of<float>(shown->relief->field().heights)},
                                 {"texels", copy_of(shown->relief->texels())}}));
  }
  return out;
}

}  // namespace dw::editor
