#include "components/terrain/terrain_plan.h"

#include "components/lookups.h"
#include "components/sounds/sound.h"

namespace dw {
namespace {

using namespace types;

constexpr Range kSlopes{0, 90};

Type<TerrainLayer> layer_type() {
  using Self = TerrainLayer;
  return record<Self>(
             {
                 required(key("id", &Self::id, id(), "Id", "What plants and paint call it.")),
                 keys_of(&Self::material, Material::keys_for_ground()),
                 key("minHeight", &Self::min_height, number(kCoordinates, "m"), "From height",
                     "In the terrain's frame."),
                 key("maxHeight", &Self::max_height, number(kCoordinates, "m"), "Up to height",
                     "In the terrain's frame."),
                 key("minSlope", &Self::min_slope, angle(kSlopes), "From slope", "Degrees from level."),
                 key("maxSlope", &Self::max_slope, angle(kSlopes), "Up to slope", "Degrees from level."),
                 key("footsteps", &Self::footsteps, footsteps_type(), "Footsteps", "What walking on it sounds like."),
             })
      .titled("Layer", "One kind of ground. Without bounds, only the first shows where it is not painted.");
}

/// The editor offers the terrain's own.
Type<std::string> layer_name() { return id().with("x-ref", R"("layer")"); }

Type<PlantKind> plant_type() {
  using Self = PlantKind;
  constexpr Range kScales{0.01, 100};
  return record<Self>(
             {
                 keys_of(&Self::form, Form::keys(false)),
                 key("layer", &Self::layer, layer_name(), "Layer", "The one that it grows on. By default, any."),
                 key("density", &Self::density, number({0, 1000}), "Density", "How many grow in 100 m²."),
                 key("minScale", &Self::min_scale, number(kScales, "×"), "Smallest", "Of its model."),
                 key("maxScale", &Self::max_scale, number(kScales, "×"), "Largest", "Of its model."),
                 key("maxSlope", &Self::max_slope, angle(kSlopes), "Up to slope", "Degrees from level."),
                 key("collision", &Self::solidity, choice<Solidity>("collision", kSolidities), "Collision",
                     "Its true form, its bounds, or none."),
             })
      .titled("Plant", "A model that is scattered over the ground.")
      .checked([](const Field& field, const Self& read) {
        if (!read.form.piece()) field.reject("expected a \"shape\" or a \"model\"");
      });
}

void check_plan(const Field& field, TerrainPlan& plan) {
  if (plan.layers.empty()) plan.layers.push_back({.id = "ground", .material = {.color = 0x6F9A4F}});
  const auto maps = std::ranges::fold_left(plan.layers, size_t{0}, [](size_t sum, const TerrainLayer& layer) {
    return sum + (layer.material.map != nullptr) + (layer.material.normal_map != nullptr);
  });
  if (maps > kMaxTerrainMaps)
    field["layers"].reject(concat("they have ", maps, " maps; the limit is ", kMaxTerrainMaps));
  if (std::min(plan.size.GetX(), plan.size.GetZ()) < 1) field["size"].reject("must be at least 1 m wide and deep");

  float expected = 0;
  for (const Field& plant : field["plants"].elements(kMaxPlantKinds)) {
    if (plant["layer"]) choose(plant["layer"], "layer", plan.layers, &TerrainLayer::id);
  }
  for (const PlantKind& plant : plan.plants) expected += plant.density * plan.size.GetX() * plan.size.GetZ() / 100;
  // Each spot where one might grow takes time, even if none does.
  if (expected > 20 * kMaxTerrainPlants)
    field["plants"].reject(concat("are far too dense; a terrain has at most ", kMaxTerrainPlants));
}

}  // namespace

Type<Stroke> TerrainPlan::stroke_type() {
  return record<Stroke>(
             {
                 unread_key<Stroke>("id", id(), "Id", "Lets the strokes of several creators be merged."),
                 required(key("tool", &Stroke::tool, choice<Stroke::Tool>("tool", Stroke::kToolNames), "Tool",
                              "What it does.")),
                 key("radius", &Stroke::radius, number({0.1, 1000}, "m"), "Radius", "Of the brush."),
                 key("strength", &Stroke::strength, number({0, 100}), "Strength",
                     "Metres for raising and lowering; otherwise up to 1."),
                 key("layer", &Stroke::layer, layer_name(), "Layer", "The one that it paints."),
                 required(key("path", &Stroke::path, at_least(1, "point", list(stored_point(), kMaxStrokePoints)),
                              "Path", "In the terrain's frame.")),
             })
      .titled("Stroke", "One sweep of the brush.")
      .with("if", R"({"properties": {"tool": {"const": "paint"}}})")
      .with("then", R"({"required": ["layer"]})")
      .checked([](const Field& field, const Stroke& read) {
        if (field["id"]) field["id"].id();
        if (read.tool == Stroke::Tool::Paint) field["layer"].required();
      });
}

Type<TerrainPlan> TerrainPlan::type() {
  using Self = TerrainPlan;
  return record<Self>(
             {
                 key("heightmap", &Self::heightmap, asset<HeightmapAsset>(), "Heightmap",
                     "Without one, it begins flat."),
                 key("size", &Self::size, vector({0, kMaxCoordinate}, "m"), "Size",
                     "Its width, the height of the heightmap's white, and its depth."),
                 key("cells", &Self::cells, whole_number({1, kMaxHeightmapSide - 1}), "Cells",
                     "Along its longer side. By default the heightmap's, or one a metre."),
                 key("layers", &Self::layers,
                     list(layer_type(), kMaxTerrainLayers).checked(check_unique_ids<TerrainLayer>), "Layers",
                     "Each lies over those before it."),
                 key("plants", &Self::plants, list(plant_type(), kMaxPlantKinds), "Plants", "What grows on it."),
                 key("strokes", &Self::strokes, list(stroke_type(), kMaxTerrainStrokes).with("x-kind", R"("strokes")"),
                     "Strokes", "What the atelier's brush has done to it, in order."),
             })
      .checked(check_plan);
}

std::optional<uint32_t> TerrainPlan::find_layer(std::string_view id) const {
  const auto found = std::ranges::find(layers, id, &TerrainLayer::id);
  return found == layers.end() ? std::nullopt : std::optional(static_cast<uint32_t>(found - layers.begin()));
}

}  // namespace dw
