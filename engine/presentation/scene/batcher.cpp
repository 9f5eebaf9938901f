#include "presentation/scene/batcher.h"

#include "presentation/scene/budgets.h"

namespace dw {
namespace {

/// The index of the key's batch, which `make` creates on first use.
template <class Batch, class Make>
uint32_t find_or_add(std::map<BatchKey, uint32_t>& indices, std::vector<Batch>& batches, const BatchKey& key,
                     Make make) {
  const auto [entry, added] = indices.try_emplace(key, static_cast<uint32_t>(batches.size()));
  if (added) batches.push_back(make());
  return entry->second;
}

BatchKey mesh_key(uint32_t catalog_index, const Model& model, const ModelMesh& mesh) {
  return {.shape = Shape::Model, .model = catalog_index, .source_node = model.nodes[mesh.node].source_index};
}

/// From a mesh's stored vertices to model space. A skin moves them all alike in its bind pose.
Mat44 mesh_frame(const Model& model, std::span<const Mat44> rest, const ModelMesh& mesh) {
  if (mesh.skin == kNone) return rest[mesh.node];
  const Joint& joint = model.skins[mesh.skin].joints.front();
  return rest[joint.node] * joint.inverse_bind;
}

}  // namespace

bool is_mirrored(const Mat44& transform) { return transform.GetDeterminant3x3() < 0; }

const Batcher::ListedModel& Batcher::use_model(const ModelAsset& asset) {
  const auto [entry, added] = models_.try_emplace(asset.source);
  ListedModel& listed = entry->second;
  if (!added) return listed;

  listed.index = static_cast<uint32_t>(plan_.catalog.size());
  plan_.catalog.push_back(asset.source);
  listed.rest = rest_pose(asset.model);
  for (uint32_t index = 0; index < asset.model.meshes.size(); ++index) {
    const ModelMesh& mesh = asset.model.meshes[index];
    if (mesh.skin != kNone) listed.skinned_meshes.push_back(index);
    listed.instances += placements_of(mesh).size();
    listed.triangles += uint64_t{mesh.triangles} * placements_of(mesh).size();
  }
  return listed;
}

Result<> Batcher::count(const Piece& piece) {
  const ListedModel* model = piece.shape == Shape::Model ? &use_model(*piece.asset) : nullptr;
  instances_ += model ? model->instances : 1;
  triangles_ += model ? model->triangles : 0;
  if (instances_ > kMaxSceneInstances) return fail(ErrorCode::Limit, "draws over ", kMaxSceneInstances, " instances");
  if (triangles_ > kMaxSceneTriangles) return fail(ErrorCode::Limit, "draws over ", kMaxSceneTriangles, " triangles");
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
    } else {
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
    const BatchKey key = mesh_key(listed.index, asset.model, mesh);
    const Mat44 frame = transform * mesh_frame(asset.model, listed.rest, mesh);
    for (const Mat44& placement : placements_of(mesh)) place(key, frame * placement, mesh.bounds);
  }
}

uint32_t Batcher::moving_batch(BatchKey key) {
  key.is_tinted = is_tinted_;
  if (is_tinted_ && key.shape != Shape::Model) key.material.color = kNoTint;
  return find_or_add(moving_, plan_.moving, key, [&] { return MovingBatch{key}; });
}

std::optional<uint32_t> Batcher::palette_batch(const ModelAsset& asset) {
  const ListedModel& listed = use_model(asset);
  if (listed.skinned_meshes.empty()) return std::nullopt;
  return find_or_add(palettes_, plan_.palettes, {.shape = Shape::Model, .model = listed.index}, [&] {
    PaletteBatch made{.model = listed.index, .layout = PaletteLayout(asset.model, listed.skinned_meshes)};
    if (is_tinted_) made.tinted_material = "*";
    made.rest.resize(made.layout.size());
    std::ignore = made.layout.write(listed.rest, made.rest);
    return made;
  });
}

void Batcher::add_skins(Drawable& drawable, const ModelAsset& asset, const Mat44& transform) {
  const std::optional<uint32_t> batch = palette_batch(asset);
  if (!batch) return;
  drawable.skinned.push_back({transform, *batch});
  drawable.bounds.Encapsulate(asset.model.bounds.Transformed(transform));
}

Result<AnimatedModel> Batcher::add_animated(const Piece& piece) {
  DW_TRY(count(piece));
  const Model& model = piece.asset->model;
  const ListedModel& listed = use_model(*piece.asset);
  AnimatedModel animated{.clips = {.model = &model, .placement = piece.transform},
                         .palette_batch = palette_batch(*piece.asset)};
  for (const ModelMesh& mesh : model.meshes) {
    if (mesh.skin != kNone) continue;
    BatchKey key = mesh_key(listed.index, model, mesh);
    for (const Mat44& placement : placements_of(mesh)) {
      key.mirrored = is_mirrored(piece.transform * listed.rest[mesh.node] * placement);
      animated.meshes.push_back({placement, mesh.bounds, mesh.node, moving_batch(key)});
    }
  }
  DW_TRY(check_batch_count());
  return animated;
}

Result<Drawable> Batcher::add_fixed(const Object& object, uint32_t index) {
  const Mat44 owner = object.pose.matrix();
  return add(object.pieces, Mat44::sIdentity(), Skins::InPalette, [&](BatchKey key, const Mat44& matrix) {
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
