#include "import/gltf/morphs.h"

#include <algorithm>

#include "import/gltf/clips.h"
#include "import/limits.h"

namespace dw::gltf {
namespace {

/// For each morph target of a mesh, the farthest that it moves a vertex.
std::vector<float> measure_targets(const Field& mesh, Accessors& accessors) {
  std::vector<float> reaches;
  for (const Field& primitive : mesh["primitives"].elements(kMaxModelDraws)) {
    const std::vector<Field> targets = objects(primitive["targets"], kMaxMorphTargets, "morph targets");
    reaches.resize(std::max(reaches.size(), targets.size()));
    for (size_t target = 0; target < targets.size(); ++target) {
      const Field index = targets[target]["POSITION"];
      const Floats offsets = index ? accessors.floats(index, 3) : Floats();
      // A page holds a position and a normal for each.
      if (!accessors.buffers().reserve(primitive, 2 * offsets.size_bytes())) return {};
      for (size_t vertex = 0; vertex < offsets.size() / 3; ++vertex)
        reaches[target] = std::max(reaches[target], Vec3(vector_at(offsets, 3, vertex)).Length());
    }
  }
  return reaches;
}

class MorphReader {
 public:
  MorphReader(const Field& root, const Hierarchy& hierarchy, Accessors& accessors, Model& model)
      : meshes_(root["meshes"].elements(kMaxGltfEntries)), hierarchy_(hierarchy), accessors_(accessors), model_(model) {
    for (uint32_t mesh = 0; mesh < model.meshes.size(); ++mesh)
      mesh_of_node_[model.nodes[model.meshes[mesh].node].source_index] = mesh;
  }

  void read(const Field& animation, Clip& clip) {
    const std::vector<Field> samplers = animation["samplers"].elements(kMaxModelChannels);
    for (const Field& channel : animation["channels"].elements(kMaxModelChannels)) {
      const Field target = channel["target"];
      if (text(target["path"]) != "weights" || !target["node"]) continue;
      const auto mesh = mesh_of_node_.find(whole(target["node"]));
      if (mesh != mesh_of_node_.end()) add(entry(channel["sampler"], samplers), mesh->second, mesh->first, clip);
    }
  }

 private:
  void add(const Field& sampler, uint32_t index, size_t source_node, Clip& clip) {
    const Field& node = hierarchy_.sources[source_node];
    const size_t source_mesh = whole(node["mesh"]);
    const auto [measured, is_new] = reaches_.try_emplace(source_mesh);
    if (is_new) measured->second = measure_targets(meshes_[source_mesh], accessors_);
    const std::vector<float>& reaches = measured->second;
    if (reaches.empty()) return;

    const Interpolation interpolation = read_interpolation(sampler["interpolation"]);
    const Floats times = accessors_.floats(sampler["input"], 1);
    const Floats weights = accessors_.floats(sampler["output"], 1);
    const size_t expected = times.size() * reaches.size() * (interpolation == Interpolation::CubicSpline ? 3 : 1);
    if (weights.size() != expected)
      sampler["output"].reject(concat("expected ", expected, " weights for ", times.size(), " key times"));
    weights_ += weights.size() + times.size();
    if (!within_limit(sampler, weights_, kMaxModelMorphWeights, "keyed morph weights")) return;
    clip.morphs.push_back({index, interpolation, {times.begin(), times.end()}, {weights.begin(), weights.end()}});

    ModelMesh& mesh = model_.meshes[index];
    const Field rest = node["weights"] ? node["weights"] : meshes_[source_mesh]["weights"];
    mesh.weights.resize(rest.elements(kMaxMorphTargets).size());
    read_numbers(rest, mesh.weights);
    mesh.weights.resize(reaches.size());
    for (size_t first = 0; first < weights.size(); first += reaches.size()) {
      float reach = 0;
      for (size_t i = 0; i < reaches.size(); ++i) reach += std::abs(weights[first + i] - mesh.weights[i]) * reaches[i];
      mesh.morph_reach = std::max(mesh.morph_reach, reach);
    }
  }

  std::vector<Field> meshes_;
  const Hierarchy& hierarchy_;
  Accessors& accessors_;
  Model& model_;
  std::map<size_t, uint32_t> mesh_of_node_;
  std::map<size_t, std::vector<float>> reaches_;
  size_t weights_ = 0;
};

}  // namespace

void read_morph_channels(const Field& root, const Hierarchy& hierarchy, Accessors& accessors, Model& model) {
  MorphReader reader(root, hierarchy, accessors, model);
  for (const auto& [animation, clip] : std::views::zip(root["animations"].elements(kMaxModelClips), model.clips))
    reader.read(animation, clip);
}

}  // namespace dw::gltf
