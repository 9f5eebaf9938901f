#include "import/models/facts.h"

#include <charconv>

#include "animation/humanoid/skeleton.h"

namespace dw {
namespace {

/// The double with the float's shortest digits: 0.1, not 0.10000000149011612.
double shortest(float number) {
  char digits[32];
  double widened = 0;
  std::from_chars(digits, std::to_chars(digits, std::end(digits), number).ptr, widened);
  return widened;
}

}  // namespace

ModelTotals add_up(const Model& model) {
  ModelTotals totals;
  for (const ModelMesh& mesh : model.meshes) {
    totals.triangles += mesh.triangles * mesh.copies();
    totals.draws += mesh.draws;
    totals.skinned |= mesh.skin != kNone;
  }
  for (const Skin& skin : model.skins) {
    for (const Joint& joint : skin.joints) totals.joints.insert(joint.node);
  }
  for (const Texture& texture : model.textures) totals.texture_bytes += texture.memory_bytes(0);
  return totals;
}

json::object list_facts(const Model& model, const Warnings& warnings) {
  json::array clips;
  for (const Clip& clip : model.clips) {
    const json::value name = clip.name ? json::value(*clip.name) : json::value();
    clips.push_back(json::object{{"name", name}, {"duration", shortest(clip.duration)}});
  }
  json::array nodes;
  for (const ModelNode& node : model.nodes) nodes.emplace_back(node.name);

  const ModelTotals totals = add_up(model);
  json::object facts;
  facts["triangles"] = totals.triangles;
  facts["draws"] = totals.draws;
  facts["skinned"] = totals.skinned;
  facts["jointCount"] = totals.joints.size();
  facts["textures"] = model.textures.size();
  facts["textureBytes"] = totals.texture_bytes;
  facts["lights"] = model.lights.size();
  facts["warnings"] = json::array(warnings.begin(), warnings.end());
  facts["bounds"] = nullptr;
  if (model.bounds.IsValid()) {
    facts["bounds"] =
        json::object{{"min", point_to_json(model.bounds.mMin)}, {"max", point_to_json(model.bounds.mMax)}};
  }
  facts["humanoid"] = Humanoid::of(model, model.anatomy.bones).has_value();
  json::object& bones = facts["bones"].emplace_object();
  for (const auto& [name, node] : std::views::zip(bone_names(), model.anatomy.bones)) {
    if (node != kNone) bones[name] = model.nodes[node].name;
  }
  facts["clips"] = clips;
  facts["nodes"] = nodes;
  facts["materials"] = json::array(model.materials.begin(), model.materials.end());
  return facts;
}

json::value point_to_json(Vec3 point) {
  return json::array{shortest(point.GetX()), shortest(point.GetY()), shortest(point.GetZ())};
}

}  // namespace dw
