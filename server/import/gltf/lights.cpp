#include "import/gltf/lights.h"

#include "core/color.h"
#include "import/gltf/reading/fields.h"
#include "import/limits.h"

namespace dw::gltf {
namespace {

constexpr std::string_view kExtension = "KHR_lights_punctual";
constexpr std::string_view kKinds[] = {"point", "spot", "directional"};
constexpr Range kMagnitudes{0, 1e9};

ModelLight read_light(const Field& light, uint32_t node) {
  std::array<float, 3> rgb{1, 1, 1};
  read_numbers(light["color"], rgb);
  const float outer = std::min(light["spot"]["outerConeAngle"].number({0, kPi}, kPi / 4), kPi / 2);
  return {.node = node,
          .kind = static_cast<ModelLight::Kind>(light["type"].choice("type of light", kKinds).value_or(0)),
          .color = to_color(Vec3(rgb[0], rgb[1], rgb[2])),
          .intensity = light["intensity"].number(kMagnitudes, 1),
          .range = light["range"].number(kMagnitudes, 0),
          .inner_angle = std::min(light["spot"]["innerConeAngle"].number({0, kPi}, 0), outer),
          .outer_angle = outer};
}

}  // namespace

Result<std::vector<ModelLight>> read_lights(const json::value& root, const Model& model, Warnings& warnings) {
  Reading reading(root);
  const std::vector<Field> nodes = reading.root()["nodes"].elements(kMaxModelNodes);
  const std::vector<Field> kinds =
      objects(reading.root()["extensions"][kExtension]["lights"], kMaxGltfEntries, "lights");
  std::vector<ModelLight> lights;
  for (uint32_t node = 0; node < model.nodes.size(); ++node) {
    const Field index = nodes[model.nodes[node].source_index]["extensions"][kExtension]["light"];
    if (index) lights.push_back(read_light(entry(index, kinds), node));
  }
  if (lights.size() > kMaxModelLights) {
    warnings.push_back(concat("only its first ", kMaxModelLights, " lights shine, and not those from the node ",
                              quote(model.nodes[lights[kMaxModelLights].node].name), " on"));
    lights.resize(kMaxModelLights);
  }
  return reading.result().transform([&] { return std::move(lights); });
}

}  // namespace dw::gltf
