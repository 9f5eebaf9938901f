#include "presentation/scene/batcher.h"

#include "presentation/scene/budgets.h"

namespace dw {
namespace {

/// The index of the key's batch, which `make` creates on first use.
template <class Key, class Batch, class Make>
uint32_t find_or_add(std::map<Key, uint32_t>& indices, std::vector<Batch>& batches, const Key& key, Make make) {
  const auto [entry, added] = indices.try_emplace(key, static_cast<uint32_t>(batches.size()));
  if (added) batches.push_back(make());
  return entry->second;
}

BatchKey mesh_key(uint32_t catalog_index, const ModelMesh& mesh) {
  return {.shape = Shape::Model, .model = catalog_index, .source_node = mesh.geometry};
}

/// From a mesh's stored vertices to model space. A skin moves them all alike in its bind pose.
Mat44 mesh_frame(const Model& model, std::span<const Mat44> rest, const ModelMesh& mesh) {
  if (mesh.skin == kNone) return rest[mesh.node];
  const Joint& joint = model.skins[mesh.skin].joints.front();
  return rest[joint.node] * joint.inverse_bind;
}

/// Each with the node whose frame it is in.
std::vector<std::pair<uint32_t, Light>> lights_of(const Piece& piece) {
  const Model& model = piece.asset->model;
  std::vector<std::pair<uint32_t, Light>> lights;
  for (const ModelLight& own : model.lights) {
    if (piece.light_scale * own.intensity > 0) lights.emplace_back(own.node, Light::of(own, model, piece.light_scale));
  }
  return lights;
}

}  // namespace

bool is_mirrored(const Mat44& transform) { return transform.GetDeterminant3x3() < 0; }

const Batcher::ListedModel& Batcher::use_model(const ModelAsset& asset) {
  const auto [entry, added] = models_.try_emplace(&asset);
  ListedModel& listed = entry->second;
  if (!added) return listed;

  listed.index = find_or_add(catalog_, plan_.catalog, asset.source, [&] { return SceneModel{&asset}; });
  for (const Texture& texture : asset.model.textures) list_texture(texture, AssetKind::Model, asset.source);
  listed.rest = rest_pose(asset.model);
  for (uint32_t index = 0; index < asset.model.meshes.size(); ++index) {
    const ModelMesh& mesh = asset.model.meshes[index];
    if (mesh.skin != kNone) listed.skinned_meshes.push_back(index);
    if (mesh.skin != kNone || !mesh.weights.empty()) listed.deformed_meshes.push_back(index);
    listed.instances += placements_of(mesh).size();
    listed.triangles += uint64_t{mesh.triangles} * placements_of(mesh).size();
  }
  return listed;
}

void Batcher::list_texture(const Texture& texture, AssetKind kind, const Digest& source) {
  find_or_add(plan_.texture_indices, plan_.textures, texture.versions.front().file.hash,
              [&] { return SceneTexture{&texture, kind, source}; });
}

void Batcher::list_image(const ImageAsset* image) {
  if (image) list_texture(image->texture, AssetKind::Image, image->source);
}

Result<> Batcher::count(const Piece& piece) {
  const ListedModel* model = piece.shape == Shape::Model ? &use_model(*piece.asset) : nullptr;
  instances_ += model ? model->instances : 1;
  plan_.triangles += model ? model->triangles : 0;
  lights_ += model && piece.light_scale > 0 ? piece.asset->model.lights.size() : 0;
  if (lights_ > kMaxSceneModelLights)
    return fail(ErrorCode::Limit, "its models have over ", kMaxSceneModelLights,
                " lights; give some a \"lightScale\" of 0");
  if (instances_ > kMaxSceneInstances) return fail(ErrorCode::Limit, "draws over ", kMaxSceneInstances, " instances");
  if (plan_.triangles > kMaxSceneTriangles)
    return fail(ErrorCode::Limit, "draws over ", kMaxSceneTriangles, " triangles");
  return {};
}

Result<> Batcher::count_copies(std::span<const Piece> pieces, uint32_t copies) {
  for (uint32_t copy = 0; copy < copies; ++copy) {
    for (const Piece& piece : pieces) DW_TRY(count(piece));
  }
  return {};
}

Result<> Batcher::check_batch_count() const {
  if (fixed_.size() + moving_.size() + palettes_.size() <= kMaxSceneBatches) return {};
  return fail(ErrorCode::Limit, "uses over ", kMaxSceneBatches, " different meshes and materials");
}

/// Calls `place(key, transform)` for each rigid instance, and returns the skinned ones with the bounds of all.
template <class Sink>
Result<Drawable> Batcher::add(std::span<const Piece> pieces, const Mat44& transform, Skins skins, Sink place) {
  Drawable drawable;
  const auto place_within = [&](const BatchKey& key, const Mat44& matrix, const AABox& bounds) {
    if (bounds.IsValid()) drawable.bounds.Encapsulate(bounds.Transformed(matrix));
    place(key, matrix);
  };
  for (const Piece& piece : pieces) {
    DW_TRY(count(piece));
    const Mat44 matrix = transform * piece.transform;
    if (piece.shape == Shape::Model) {
      add_meshes(*piece.asset, matrix, skins, place_within);
      if (skins == Skins::InPalette) add_skins(drawable, *piece.asset, matrix);
      for (const auto& [node, light] : lights_of(piece))
        drawable.lights.push_back(light.placed(matrix * use_model(*piece.asset).rest[node]));
    } else {
      for (const ImageAsset* image : piece.material.maps()) list_image(image);
      place_within({.shape = piece.shape, .material = piece.material}, matrix, AABox(Vec3::sZero(), 0.5F));
    }
    DW_TRY(check_batch_count());
  }
  return drawable;
}

template <class Sink>
void Batcher::add_meshes(const ModelAsset& asset, const Mat44& transform, Skins skins, Sink place) {
  const ListedModel& listed = use_model(asset);
  for (const ModelMesh& mesh : asset.model.meshes) {
    if (mesh.skin != kNone && skins == Skins::InPalette) continue;
    const BatchKey key = mesh_key(listed.index, mesh);
    const Mat44 frame = transform * mesh_frame(asset.model, listed.rest, mesh);
    for (const Mat44& placement : placements_of(mesh)) place(key, frame * placement, mesh.bounds);
  }
}

uint32_t Batcher::moving_batch(BatchKey key) {
  key.is_tinted = is_tinted_;
  if (is_tinted_ && key.shape != Shape::Model) key.material.color = kNoTint;
  return find_or_add(moving_, plan_.moving, key, [&] { return MovingBatch{key}; });
}

std::optional<uint32_t> Batcher::palette_batch(const ModelAsset& asset, bool plays_clips) {
  const ListedModel& listed = use_model(asset);
  const std::vector<uint32_t>& meshes = plays_clips ? listed.deformed_meshes : listed.skinned_meshes;
  if (meshes.empty()) return std::nullopt;
  return find_or_add(palettes_, plan_.palettes, {&asset, meshes != listed.skinned_meshes}, [&] {
    PaletteBatch made{.model = listed.index, .layout = PaletteLayout(asset.model, meshes)};
    if (is_tinted_) made.tinted_material = "*";
    made.rest.resize(made.layout.size(), Mat44::sZero());
    std::ignore = made.layout.write(listed.rest, made.rest);
    return made;
  });
}

void Batcher::add_skins(Drawable& drawable, const ModelAsset& asset, const Mat44& transform) {
  const std::optional<uint32_t> batch = palette_batch(asset, false);
  if (!batch) return;
  drawable.skinned.push_back({transform, *batch});
  drawable.bounds.Encapsulate(asset.model.bounds.Transformed(transform));
}

Result<AnimatedModel> Batcher::add_animated(const Piece& piece) {
  DW_TRY(count(piece));
  const Model& model = piece.asset->model;
  const ListedModel& listed = use_model(*piece.asset);
  AnimatedModel animated{.clips = {.model = &model, .placement = piece.transform},
                         .palette_batch = palette_batch(*piece.asset, true),
                         .lights = lights_of(piece)};
  for (const ModelMesh& mesh : model.meshes) {
    if (mesh.skin != kNone || !mesh.weights.empty()) continue;
    BatchKey key = mesh_key(listed.index, mesh);
    for (const Mat44& placement : placements_of(mesh)) {
      key.mirrored = is_mirrored(piece.transform * listed.rest[mesh.node] * placement);
      animated.meshes.push_back({placement, mesh.bounds, mesh.node, moving_batch(key)});
    }
  }
  DW_TRY(check_batch_count());
  return animated;
}

Result<Drawable> Batcher::add_fixed(std::span<const Piece> pieces, uint32_t index, Skins skins) {
  const Mat44 owner = plan_.place->objects[index].pose.matrix();
  return add(pieces, Mat44::sIdentity(), skins, [&](BatchKey key, const Mat44& matrix) {
    key.mirrored = is_mirrored(matrix);
    const uint32_t batch = find_or_add(fixed_, plan_.fixed, key, [&] { return FixedBatch{.key = key}; });
    plan_.fixed[batch].matrices.push_back(owner * matrix);
    plan_.fixed[batch].objects.push_back(index);
  });
}

Result<Drawable> Batcher::add_instances(std::span<const Piece> pieces, const Mat44& transform, Skins skins,
                                        bool flipped) {
  std::vector<Drawable::Instance> rigid;
  Drawable drawable = DW_TRY(add(pieces, transform, skins, [&](BatchKey key, const Mat44& matrix) {
    key.mirrored = is_mirrored(matrix) != flipped;
    rigid.push_back({matrix, moving_batch(key), key.shape == Shape::Model ? kNoTint : key.material.color});
  }));
  drawable.rigid = std::move(rigid);
  return drawable;
}

Result<Drawable> Batcher::add_moving(std::span<const Piece> pieces, const Mat44& transform) {
  return add_instances(pieces, transform, Skins::InPalette, false);
}

Result<Drawable> Batcher::add_carried(std::span<const Piece> pieces, const Mat44& transform, bool mirrored_socket) {
  return add_instances(pieces, transform, Skins::InBindPose, mirrored_socket);
}

}  // namespace dw
