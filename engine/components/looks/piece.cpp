#include "components/looks/piece.h"

#include "components/lookups.h"

namespace dw {
namespace {

using namespace types;

/// Metres. A flat model's bounds still make a box.
constexpr float kMinBoxThickness = 0.01F;

constexpr size_t kMaxHiddenNodes = 1024;

Type<Material> color_keys() {
  return record<Material>({
      key("color", &Material::color, color(), "Colour", "Under white light. With a map, white by default."),
      key("roughness", &Material::roughness, number({0, 1}), "Roughness", "0 is a mirror, and 1 is matt."),
  });
}

Type<Material> map_keys(const Type<Material>& more) {
  return record<Material>(
             {
                 key("map", &Material::map, flat_image(), "Colour map", "An image that the colour is multiplied by."),
                 key("normalMap", &Material::normal_map, flat_image(), "Normal map",
                     "An image of its bumps, with green up."),
                 more,
                 key("tile", &Material::tile, number({0.001, 10'000}, "m"), "Tile",
                     "Metres that a map's width covers."),
             })
      .checked([](const Field& field, Material& read) {
        // What a map multiplies must not hide it.
        if (read.map && !field["color"]) read.color = 0xFFFFFF;
        if (read.emissive_map && !field["emissive"]) read.emissive = 0xFFFFFF;
        if (read.roughness_map && !field["roughness"]) read.roughness = 1;
        if (read.metalness_map && !field["metalness"]) read.metalness = 1;
      });
}

Type<Material> material_type() {
  return record<Material>(
             {
                 color_keys(),
                 key("metalness", &Material::metalness, number({0, 1}), "Metalness", "1 is bare metal."),
                 key("emissive", &Material::emissive, color(), "Glow", "The colour that it glows with."),
                 key("emissiveIntensity", &Material::emissive_intensity, number({0, 1000}), "Glow strength",
                     "Multiplies the glow."),
                 key("opacity", &Material::opacity, number({0, 1}), "Opacity", "0 is clear."),
                 key("ripples", &Material::ripples, number({0, 1}), "Ripples",
                     "How strongly its surface moves like water."),
                 map_keys(record<Material>({
                     key("roughnessMap", &Material::roughness_map, flat_image(), "Roughness map",
                         "Its green, or its grey."),
                     key("metalnessMap", &Material::metalness_map, flat_image(), "Metalness map",
                         "Its blue, or its grey."),
                     key("emissiveMap", &Material::emissive_map, flat_image(), "Glow map", "An image of what glows."),
                 })),
             })
      .named("material")
      .titled("Material", "The surface of a shape.");
}

void complete(const Field& field, Form& form) {
  if (form.shape && form.model) field["model"].reject("cannot stand beside \"shape\"; put one of them in \"parts\"");
  if (!form.shape && field["material"]) field["material"].reject("needs a \"shape\"; a model keeps its own materials");
  if (!form.model && field["lightScale"]) field["lightScale"].reject("needs a \"model\"");
  if (!form.model || !field.ok()) return;
  if (form.nodes.only) form.origin = origin_of(form.model->model, *form.nodes.only);
  form.model = cut_for(field, form.model, form.nodes);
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

Type<Material> Material::keys_for_ground() { return record<Material>({color_keys(), map_keys({})}); }

Type<Form> Form::keys(bool is_own) {
  static constexpr std::string_view kShapes[] = {"box", "sphere", "cylinder", "cone"};
  // A part's nodes are of its own model, which the scope does not keep.
  const auto own_node = [](const Field& field, const Form& form) -> uint32_t {
    if (!form.model) return field.reject("needs a \"model\""), 0;
    return static_cast<uint32_t>(choose(field, "node", form.model->model.nodes, &ModelNode::name).value_or(0));
  };
  return record<Form>(
             {
                 key("shape", &Form::shape, choice<Shape>("shape", kShapes), "Shape",
                     "A primitive that fills a 1 m cube around the position."),
                 key("model", &Form::model, is_own ? own_model() : asset<ModelAsset>(), "Model",
                     "Instead of a shape: one of the world's models."),
                 unread_key<Form>("node", node(), "Node",
                                  "Only this node of the model, with its origin at the position."),
                 unread_key<Form>("hide", list(node().titled("Node", ""), kMaxHiddenNodes).with("default", "[]"),
                                  "Hidden nodes", "Neither drawn nor solid, with their descendants."),
                 key("lightScale", &Form::light_scale, number({0, 1000}, "×"), "Model's lights",
                     "Multiplies the model's own lights. 0 puts them out."),
                 key("material", &Form::material, material_type()),
             })
      .with("dependentRequired",
            R"({"material": ["shape"], "node": ["model"], "hide": ["model"], "lightScale": ["model"]})")
      .checked([=](const Field& field, Form& form) {
        if (field["hide"] && !form.model) field["hide"].reject("needs a \"model\"");
        if (field["node"]) form.nodes.only = own_node(field["node"], form);
        for (const Field& name : field["hide"].elements(kMaxHiddenNodes))
          form.nodes.hidden.push_back(own_node(name, form));
        if (is_own) field.scope().shown = form.nodes;
        complete(field, form);
      });
}

std::optional<Piece> Form::piece() const {
  if (!shape && !model) return std::nullopt;
  return Piece{shape.value_or(Shape::Model), model, material,
               nodes.only ? Mat44::sTranslation(-origin) : Mat44::sIdentity(), light_scale};
}

Type<LooseNode> LooseNode::type() {
  return converted(node(), [](const Field& field, uint32_t node) {
    const ReadScope& scope = field.scope();
    NodeChoice rest = scope.shown;
    if (!rest.shown_in(scope.model->model)[node]) field.reject("is not among the nodes that the object shows");
    const NodeChoice moving{node, rest.hidden};
    rest.hidden.push_back(node);
    return LooseNode{cut_for(field, scope.model, moving), cut_for(field, scope.model, rest),
                     origin_of(scope.model->model, node)};
  });
}

Type<std::vector<Piece>> parts_type(size_t limit) {
  Type<Part> part = record<Part>({
                                     keys_of(&Part::transform, position_key("Metres, in its owner's frame.")),
                                     keys_of(&Part::transform, rotation_and_scale_keys()),
                                     keys_of(&Part::form, Form::keys(false)),
                                 })
                        .named("part")
                        .titled("Part", "One shape or model.")
                        .with("oneOf", R"([{"required": ["shape"]}, {"required": ["model"]}])");
  const auto place = [](const Field& field, const Part& read) {
    Piece piece = read.form.piece().value_or(Piece());
    if (!read.form.piece()) field.reject("expected a \"shape\" or a \"model\"");
    piece.transform = read.transform.matrix() * piece.transform;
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
