#include "content/read_pieces.h"

#include <cmath>
#include <set>

namespace dw {
namespace {

Vec3 read_scale(const Field& field) {
  const bool uniform = field && !field.value().is_array();
  const Vec3 scale = uniform ? Vec3::sReplicate(field.number(kCoordinates)) : field.vector(kCoordinates, Vec3::sOne());
  if (scale.Abs().ReduceMin() < kMinScale) field.reject(concat("cannot be nearer to zero than ", double{kMinScale}));
  return scale;
}

Material read_material(const Field& field) {
  field.with_keys({"color", "roughness", "metalness", "emissive", "emissiveIntensity", "opacity", "ripples"});
  const Material usual;
  return {
      .color = field["color"].color(usual.color),
      .roughness = field["roughness"].number({0, 1}, usual.roughness),
      .metalness = field["metalness"].number({0, 1}, usual.metalness),
      .emissive = field["emissive"].color(usual.emissive),
      .emissive_intensity = field["emissiveIntensity"].number({0, 1000}, usual.emissive_intensity),
      .opacity = field["opacity"].number({0, 1}, usual.opacity),
      .ripples = field["ripples"].number({0, 1}, usual.ripples),
  };
}

void collect_models(const json::value& value, std::set<std::string>& ids) {
  if (const json::array* array = value.if_array()) {
    for (const json::value& element : *array) collect_models(element, ids);
  } else if (const json::object* object = value.if_object()) {
    for (const auto& [key, member] : *object) {
      if (key == "model" && member.is_string()) ids.emplace(member.get_string());
      collect_models(member, ids);
    }
  }
}

}  // namespace

std::vector<std::string> models_used_by(const json::value& value) {
  std::set<std::string> ids;
  collect_models(value, ids);
  return {ids.begin(), ids.end()};
}

std::shared_ptr<const Asset> read_model_reference(const Field& field, const Assets& assets) {
  const NamedAsset* named = look_up(field, "model", assets);
  return named ? named->asset : nullptr;
}

uint32_t read_clip(const Field& field, const Model& model) {
  if (field && field.value().is_number() && !model.clips.empty()) {
    return field.whole_number({0, static_cast<double>(model.clips.size() - 1)});
  }
  const auto name_of = [](const Clip& clip) { return clip.name ? std::string_view(*clip.name) : "(unnamed)"; };
  return static_cast<uint32_t>(choose(field, "clip", model.clips, name_of).value_or(0));
}

float read_yaw(const Field& field, float usual_degrees) {
  return normalize_angle(JPH::DegreesToRadians(field.number(kDegrees, usual_degrees)));
}

uint32_t whole_ticks(float seconds) { return static_cast<uint32_t>(std::lround(seconds * kTicksPerSecond)); }

Transform read_transform(const Field& owner) {
  return {
      .translation = owner["position"].vector(kCoordinates, Vec3::sZero()),
      .rotation = Quat::sEulerAngles(owner["rotation"].vector(kDegrees, Vec3::sZero()) * (kPi / 180)),
      .scale = read_scale(owner["scale"]),
  };
}

std::optional<Piece> read_piece(const Field& owner, const Assets& assets) {
  const Field shape = owner["shape"];
  const Field model = owner["model"];
  if (shape && model) model.reject("cannot stand beside \"shape\"; put one of them in \"parts\"");
  if (owner["material"] && !shape) owner["material"].reject("needs a \"shape\"; a model keeps its own materials");

  if (model) return Piece{.shape = Shape::Model, .asset = read_model_reference(model, assets)};
  if (!shape) return std::nullopt;
  constexpr std::string_view kShapes[] = {"box", "sphere", "cylinder", "cone"};
  return Piece{.shape = static_cast<Shape>(shape.choice("shape", kShapes).value_or(0)),
               .material = read_material(owner["material"])};
}

std::vector<Piece> read_parts(const Field& parts, size_t limit, const Assets& assets) {
  std::vector<Piece> pieces;
  for (const Field& part : parts.elements(limit)) {
    part.with_keys({"shape", "model", "material", "position", "rotation", "scale"});
    std::optional<Piece> piece = read_piece(part, assets);
    if (!piece) part.reject("expected a \"shape\" or a \"model\"");
    if (!part.ok()) break;
    piece->transform = read_transform(part).matrix();
    pieces.push_back(*std::move(piece));
  }
  return pieces;
}

std::optional<PointLight> read_light(const Field& light) {
  if (!light.with_keys({"color", "intensity", "range", "offset"})) return std::nullopt;
  const PointLight usual;
  return PointLight{
      .offset = light["offset"].vector(kCoordinates, usual.offset),
      .color = light["color"].color(usual.color),
      .intensity = light["intensity"].number({0, 100'000}, usual.intensity),
      .range = light["range"].number({0.01, 1000}, usual.range),
  };
}

}  // namespace dw
