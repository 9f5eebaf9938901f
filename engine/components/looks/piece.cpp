#include "components/looks/piece.h"

#include "components/lookups.h"

namespace dw {
namespace {

using namespace types;

/// Metres. A flat model's bounds still make a box.
constexpr float kMinBoxThickness = 0.01F;

Type<Material> material_type() {
  return record<Material>(
             {
                 key("color", &Material::color, color(), "Colour", "Under white light."),
                 key("roughness", &Material::roughness, number({0, 1}), "Roughness", "0 is a mirror, and 1 is matt."),
                 key("metalness", &Material::metalness, number({0, 1}), "Metalness", "1 is bare metal."),
                 key("emissive", &Material::emissive, color(), "Glow", "The colour that it glows with."),
                 key("emissiveIntensity", &Material::emissive_intensity, number({0, 1000}), "Glow strength",
                     "Multiplies the glow."),
                 key("opacity", &Material::opacity, number({0, 1}), "Opacity", "0 is clear."),
                 key("ripples", &Material::ripples, number({0, 1}), "Ripples",
                     "How strongly its surface moves like water."),
             })
      .named("material")
      .titled("Material", "The surface of a shape.");
}

Type<Vec3> scale_type() {
  const auto parse = [](const Field& field) {
    const Vec3 scale =
        field.value().is_array() ? field.vector(kCoordinates) : Vec3::sReplicate(field.number(kCoordinates));
    if (scale.Abs().ReduceMin() < kMinScale) field.reject(concat("cannot be nearer to zero than ", double{kMinScale}));
    return scale;
  };
  const json::object factor =
      number(kCoordinates).with("not", R"({"exclusiveMinimum": -0.0001, "exclusiveMaximum": 0.0001})").info.keywords;
  const json::object each{{"type", "array"}, {"items", factor}, {"minItems", 3}, {"maxItems", 3}};
  return parsed_by(parse, {.keywords = {{"anyOf", json::array{factor, each}},
                                        {"x-kind", "vector"},
                                        {"x-unit", "×"},
                                        {"default", 1}}})
      .named("scale")
      .titled("Scale", "One number, or one for each axis. A negative value mirrors.");
}

struct Part {
  Transform transform;
  Form form;
};

}  // namespace

Mat44 Piece::box_under(const Mat44& placement) const {
  if (!asset) return placement;
  const AABox& bounds = asset->model.bounds;
  return placement.PreTranslated(bounds.GetCenter())
      .PreScaled(Vec3::sMax(bounds.GetSize(), Vec3::sReplicate(kMinBoxThickness)));
}

AABox bounds_of(const std::vector<Piece>& pieces) {
  const AABox cube(Vec3::sReplicate(-0.5F), Vec3::sReplicate(0.5F));
  AABox bounds;
  for (const Piece& piece : pieces) {
    if (!piece.is_hollow()) bounds.Encapsulate(cube.Transformed(piece.box_under(piece.transform)));
  }
  return bounds;
}

Type<Form> Form::keys(Type<std::shared_ptr<const ModelAsset>> model_type) {
  static constexpr std::string_view kShapes[] = {"box", "sphere", "cylinder", "cone"};
  return record<Form>({
                          key("shape", &Form::shape, choice<Shape>("shape", kShapes), "Shape",
                              "A primitive that fills a 1 m cube around the position."),
                          key("model", &Form::model, std::move(model_type), "Model",
                              "Instead of a shape: one of the world's models."),
                          key("material", &Form::material, material_type()),
                      })
      .with("dependentRequired", R"({"material": ["shape"]})")
      .checked([](const Field& field, const Form& form) {
        if (form.shape && form.model)
          field["model"].reject("cannot stand beside \"shape\"; put one of them in \"parts\"");
        if (!form.shape && field["material"])
          field["material"].reject("needs a \"shape\"; a model keeps its own materials");
      });
}

std::optional<Piece> Form::piece() const {
  if (!shape && !model) return std::nullopt;
  return Piece{shape.value_or(Shape::Model), model, material};
}

Type<std::vector<Piece>> parts_type(size_t limit) {
  Type<Part> part = record<Part>({
                                     keys_of(&Part::transform, position_key("Metres, in its owner's frame.")),
                                     keys_of(&Part::transform, rotation_and_scale_keys()),
                                     keys_of(&Part::form, Form::keys(asset<ModelAsset>())),
                                 })
                        .named("part")
                        .titled("Part", "One shape or model.")
                        .with("oneOf", R"([{"required": ["shape"]}, {"required": ["model"]}])");
  const auto place = [](const Field& field, const Part& read) {
    Piece piece = read.form.piece().value_or(Piece());
    if (!read.form.piece()) field.reject("expected a \"shape\" or a \"model\"");
    piece.transform = read.transform.matrix();
    return piece;
  };
  return list(converted(std::move(part), place), limit);
}

Type<Transform> position_key(std::string_view description) {
  return key("position", &Transform::translation, point(), "Position", description);
}

Type<Transform> rotation_and_scale_keys() {
  Type<Quat> rotation = converted(angles(kDegrees), [](const Field&, Vec3 read) { return Quat::sEulerAngles(read); })
                            .with("default", "[0, 0, 0]")
                            .named("rotation")
                            .titled("Rotation", "Degrees about X, then Y, then Z.");
  return record<Transform>(
      {key("rotation", &Transform::rotation, std::move(rotation)), key("scale", &Transform::scale, scale_type())});
}

}  // namespace dw
