#include "import/anatomy/face.h"

#include "import/gltf/reading/loose.h"

namespace dw {
namespace {

using gltf::index_at;
using gltf::list_at;
using gltf::text_at;

/// What ARKit, Meta's visemes, VRChat and VRoid call an open mouth, in lower case. The earlier is preferred.
constexpr std::string_view kMouthNames[] = {"viseme_aa", "vrc.v_aa", "fcl_mth_a", "mouthopen", "jawopen", "aa"};

class FaceReader {
 public:
  FaceReader(const json::value& root, Model& model) : root_(root), model_(model) {}

  void read_expression(std::vector<MorphBind>& binds, std::string_view name_in_1, std::string_view name_in_0) {
    const auto add_to_each = [&](const json::value& bind, float whole, const auto& is_bound) {
      const auto weight = bind.try_at_pointer("/weight");
      const double amount = weight && weight->is_number() ? weight->to_number<double>() / whole : 1;
      const std::optional<size_t> target = index_at(bind, "/index", kMaxMorphTargets);
      if (!target) return;
      for (uint32_t mesh = 0; mesh < model_.meshes.size(); ++mesh) {
        if (is_bound(mesh)) add(binds, mesh, *target, static_cast<float>(std::clamp(amount, 0.0, 1.0)));
      }
    };
    for (const json::value& bind :
         list_at(root_, concat("/extensions/VRMC_vrm/expressions/preset/", name_in_1, "/morphTargetBinds")))
      add_to_each(bind, 1, [&](uint32_t mesh) { return source_node(mesh) == index_at(bind, "/node", SIZE_MAX); });
    if (!binds.empty()) return;
    for (const json::value& group : list_at(root_, "/extensions/VRM/blendShapeMaster/blendShapeGroups")) {
      if (text_at(group, "/presetName") != name_in_0) continue;
      for (const json::value& bind : list_at(group, "/binds"))
        add_to_each(bind, 100, [&](uint32_t mesh) { return source_mesh(mesh) == index_at(bind, "/mesh", SIZE_MAX); });
    }
  }

  void read_named(std::vector<MorphBind>& binds, std::span<const std::string_view> names) {
    for (const std::string_view name : names) {
      if (!binds.empty()) return;
      for (uint32_t mesh = 0; mesh < model_.meshes.size(); ++mesh) {
        const std::span<const json::value> targets = of_mesh(mesh, "/extras/targetNames");
        const auto found =
            std::ranges::find(targets, name, [](const json::value& each) { return to_lower(text_at(each, "")); });
        if (found != targets.end()) add(binds, mesh, found - targets.begin(), 1);
      }
    }
  }

 private:
  size_t source_node(uint32_t mesh) const { return model_.nodes[model_.meshes[mesh].node].source_index; }

  size_t source_mesh(uint32_t mesh) const {
    return index_at(root_, concat("/nodes/", source_node(mesh), "/mesh"), SIZE_MAX).value_or(0);
  }

  std::span<const json::value> of_mesh(uint32_t mesh, std::string_view pointer) const {
    return list_at(root_, concat("/meshes/", source_mesh(mesh), pointer));
  }

  /// A mesh whose weights no clip changes gets only those of its face, since each costs a page memory.
  void add(std::vector<MorphBind>& binds, uint32_t index, size_t target, float amount) {
    const size_t count = std::min(of_mesh(index, "/primitives/0/targets").size(), kMaxMorphTargets);
    ModelMesh& mesh = model_.meshes[index];
    if (target >= count || binds.size() == kMaxMorphTargets) return;
    auto weight = static_cast<uint32_t>(target);
    if (mesh.weights.size() == mesh.targets.size()) {
      weight = static_cast<uint32_t>(std::ranges::find(mesh.targets, weight) - mesh.targets.begin());
      if (weight == mesh.targets.size()) mesh.targets.push_back(static_cast<uint32_t>(target));
      mesh.weights.resize(mesh.targets.size());
    }
    if (weight < mesh.weights.size()) binds.push_back({index, weight, amount});
  }

  const json::value& root_;
  Model& model_;
};

}  // namespace

void read_face(const json::value& root, Model& model) {
  FaceReader reader(root, model);
  reader.read_expression(model.anatomy.blink, "blink", "blink");
  reader.read_expression(model.anatomy.mouth, "aa", "a");
  if (!model.anatomy.bones.empty()) reader.read_named(model.anatomy.mouth, kMouthNames);
}

}  // namespace dw
