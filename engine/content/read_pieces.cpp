#include "content/read_pieces.h"

namespace dw {
namespace {

/// A flatter transform cannot be inverted reliably.
constexpr float kMinScale = 0.0001F;

Vec3 read_scale(const Field& field) {
  const bool uniform = field && !field.value().is_array();
  const Vec3 scale = uniform ? Vec3::sReplicate(field.number(kCoordinates)) : field.vector(kCoordinates, Vec3::sOne());
  if (scale.Abs().ReduceMin() < kMinScale) field.reject(concat("cannot be nearer to zero than ", double{kMinScale}));
  return scale;
}

Material read_material(const Field& field) {
  field.with_keys({"color", "roughness", "metalness", "emissive", "emissiveIntensity", "opacity"});
  const Material usual;
  return {
      .color = field["color"].color(usual.color),
      .roughness = field["roughness"].number({0, 1}, usual.roughness),
      .metalness = field["metalness"].number({0, 1}, usual.metalness),
      .emissive = field["emissive"].color(usual.emissive),
      .emissive_intensity = field["emissiveIntensity"].number({0, 1000}, usual.emissive_intensity),
      .opacity = field["opacity"].number({0, 1}, usual.opacity),
  };
}

}  // namespace

std::shared_ptr<const Asset> read_model_reference(const Field& field, const Assets& assets) {
  const auto index = choose(field, "model", assets, &NamedAsset::id);
  return index ? assets[*index].asset : nullptr;
}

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
