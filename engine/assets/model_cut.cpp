#include "assets/model_cut.h"

namespace dw {
namespace {

constexpr size_t kMaxCutSize = 8'000'000;

/// Where each thing of the whole model is in the cut one.
using Indices = std::vector<int32_t>;

Mat44 rest_frame(const Model& model, int32_t node) {
  Mat44 frame = Mat44::sIdentity();
  for (; node != kNone; node = model.nodes[node].parent) frame = model.nodes[node].rest.matrix() * frame;
  return frame;
}

/// Those that are shown, the joints that move them, and the ancestors of both.
Indices keep_nodes(const Model& whole, std::vector<bool> needed, Model& cut) {
  for (const ModelMesh& mesh : cut.meshes) {
    if (mesh.skin == kNone) continue;
    for (const Joint& joint : whole.skins[mesh.skin].joints) needed[joint.node] = true;
  }
  for (size_t node = whole.nodes.size(); node-- > 0;) {
    if (needed[node] && whole.nodes[node].parent != kNone) needed[whole.nodes[node].parent] = true;
  }
  Indices nodes(whole.nodes.size(), kNone);
  for (size_t node = 0; node < nodes.size(); ++node) {
    if (!needed[node]) continue;
    nodes[node] = static_cast<int32_t>(cut.nodes.size());
    ModelNode& kept = cut.nodes.emplace_back(whole.nodes[node]);
    if (kept.parent != kNone) kept.parent = nodes[kept.parent];
  }
  return nodes;
}

Indices keep_meshes(const Model& whole, const std::vector<bool>& shown, Model& cut) {
  Indices meshes;
  Indices vertices(whole.collision_positions.size(), kNone);
  std::span<const uint32_t> corners = whole.collision_indices;
  for (const ModelMesh& mesh : whole.meshes) {
    const std::span<const uint32_t> own = corners.first(size_t{3} * mesh.collision_triangles);
    corners = corners.subspan(own.size());
    meshes.push_back(shown[mesh.node] ? static_cast<int32_t>(cut.meshes.size()) : kNone);
    if (!shown[mesh.node]) continue;
    cut.meshes.push_back(mesh);
    for (const uint32_t vertex : own) {
      if (vertices[vertex] == kNone) {
        vertices[vertex] = static_cast<int32_t>(cut.collision_positions.size());
        cut.bounds.Encapsulate(Vec3(cut.collision_positions.emplace_back(whole.collision_positions[vertex])));
      }
      cut.collision_indices.push_back(vertices[vertex]);
    }
    // Points and lines have no triangles to measure.
    if (own.empty() && mesh.bounds.IsValid())
      cut.bounds.Encapsulate(mesh.bounds.Transformed(rest_frame(whole, static_cast<int32_t>(mesh.node))));
  }
  return meshes;
}

/// Copies those of `things` whose `target` was kept, and points them at its new index.
template <class Thing>
std::vector<Thing> follow(const std::vector<Thing>& things, uint32_t Thing::* target, const Indices& indices) {
  std::vector<Thing> kept;
  for (const Thing& thing : things) {
    if (indices[thing.*target] != kNone) kept.emplace_back(thing).*target = indices[thing.*target];
  }
  return kept;
}

Anatomy follow(const Anatomy& whole, const Indices& nodes, const Indices& meshes) {
  Anatomy cut{whole.bones,
              whole.is_vrm,
              follow(whole.blink, &MorphBind::mesh, meshes),
              follow(whole.springs, &SpringJoint::node, nodes),
              whole.colliders,
              follow(whole.mouth, &MorphBind::mesh, meshes)};
  const auto renumber = [&](int32_t& node) { node = node == kNone ? kNone : nodes[node]; };
  std::ranges::for_each(cut.bones, renumber);
  for (SpringJoint& joint : cut.springs) renumber(joint.center);
  // Joints name these by their place in the list.
  for (SpringCollider& collider : cut.colliders)
    nodes[collider.node] == kNone ? void(collider = {}) : void(collider.node = nodes[collider.node]);
  if (cut.springs.empty()) cut.colliders.clear();
  return cut;
}

Model cut_down(const Model& whole, const std::vector<bool>& shown) {
  Model cut{.drawn = whole.drawn, .textures = whole.textures, .geometry_bytes = whole.geometry_bytes};
  const Indices meshes = keep_meshes(whole, shown, cut);
  const Indices nodes = keep_nodes(whole, shown, cut);
  for (ModelMesh& mesh : cut.meshes) mesh.node = nodes[mesh.node];
  for (const Skin& skin : whole.skins) cut.skins.push_back({follow(skin.joints, &Joint::node, nodes)});
  for (const Clip& clip : whole.clips) {
    cut.clips.push_back({clip.name, clip.duration, follow(clip.channels, &Channel::node, nodes),
                         follow(clip.morphs, &MorphChannel::mesh, meshes)});
  }
  std::vector<ModelLight> lights = whole.lights;
  std::erase_if(lights, [&](const ModelLight& light) { return !shown[light.node]; });
  cut.lights = follow(lights, &ModelLight::node, nodes);
  cut.anatomy = follow(whole.anatomy, nodes, meshes);
  return cut;
}

}  // namespace

std::vector<bool> NodeChoice::shown_in(const Model& model) const {
  std::vector<bool> is_hidden(model.nodes.size());
  for (const uint32_t node : hidden) is_hidden[node] = true;
  std::vector<bool> shown(model.nodes.size());
  for (uint32_t node = 0; node < shown.size(); ++node) {
    const int32_t parent = model.nodes[node].parent;
    shown[node] = !is_hidden[node] && (node == only || (parent == kNone ? !only : shown[parent]));
  }
  return shown;
}

Vec3 origin_of(const Model& model, uint32_t node) {
  return rest_frame(model, static_cast<int32_t>(node)).GetTranslation();
}

std::shared_ptr<const ModelAsset> cut_model(const ModelAsset& whole, const NodeChoice& choice, AssetCache& cache) {
  auto asset = std::make_shared<ModelAsset>();
  static_cast<Asset&>(*asset) = whole;
  asset->model = cut_down(whole.model, choice.shown_in(whole.model));
  asset->collision = collision_of(asset->model, cache);
  return asset;
}

Result<> CutModels::check() const {
  if (total_ <= kMaxCutSize) return {};
  return fail(ErrorCode::Limit, "the place shows large models with too many different choices of nodes");
}

}  // namespace dw
