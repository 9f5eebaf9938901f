#include "presentation/scene/planning/batcher.h"

#include <boost/hash2/xxhash.hpp>

#include "components/looks/piece_bounds.h"
#include "core/profile.h"
#include "presentation/scene/budgets.h"

namespace dw {
namespace {

/// The index of the key's batch, which `make` creates on first use.
template <class Indices, class Thing, class Make>
uint32_t find_or_add(Indices& indices, std::vector<Thing>& things, const typename Indices::key_type& key, Make make) {
  const auto [entry, added] = indices.try_emplace(key, static_cast<uint32_t>(things.size()));
  if (added) things.push_back(make());
  return entry->second;
}

/// Of values without padding.
uint64_t key_of(const auto&... values) {
  boost::hash2::xxhash_64 hasher;
  (hasher.update(&values, sizeof values), ...);
  return hasher.result();
}

Batch mesh_batch(const ModelAsset& asset, const ModelMesh& mesh, bool mirrored) {
  Batch batch{.key = key_of(asset.source, mesh.geometry, mirrored),
              .shape = Shape::Model,
              .asset = &asset,
              .source_node = mesh.geometry,
              .mirrored = mirrored,
              .sphere = sphere_around(mesh.bounds)};
  batch.levels.add(mesh, batch.sphere.GetW());
  return batch;
}

Batch primitive_batch(const Piece& piece, bool mirrored) {
  const Material& surface = piece.material;
  uint64_t key = key_of(piece.shape, mirrored, surface.roughness, surface.metalness, surface.emissive,
                        surface.emissive_intensity, surface.opacity, surface.ripples, surface.tile);
  for (const ImageAsset* image : surface.maps()) key = image ? key_of(key, image->source) : key + 1;
  Batch batch{.key = key,
              .shape = piece.shape,
              .material = surface,
              .mirrored = mirrored,
              .sphere = sphere_around(bounds_of(piece)),
              .levels = Levels::of(piece.shape)};
  batch.material.color = kNoTint;
  return batch;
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

const Batcher::KnownModel& Batcher::know(const ModelAsset& asset) {
  const auto [entry, added] = models_.try_emplace(&asset);
  KnownModel& known = entry->second;
  if (!added) return known;

  known.rest = rest_pose(asset.model);
  for (uint32_t index = 0; index < asset.model.meshes.size(); ++index) {
    const ModelMesh& mesh = asset.model.meshes[index];
    if (mesh.skin != kNone) known.skinned_meshes.push_back(index);
    if (mesh.skin != kNone || !mesh.weights.empty()) known.deformed_meshes.push_back(index);
    known.instances += placements_of(mesh).size();
    known.triangles += uint64_t{mesh.triangles} * placements_of(mesh).size();
  }
  return known;
}

uint32_t Batcher::list_model(const ModelAsset& asset) {
  return find_or_add(catalog_, plan_.catalog, asset.source, [&] {
    for (const Texture& texture : asset.model.textures) list_texture(texture, AssetKind::Model, asset.source);
    return SceneModel{&asset};
  });
}

void Batcher::list_texture(const Texture& texture, AssetKind kind, const Digest& source) {
  find_or_add(plan_.texture_indices, plan_.textures, texture.versions.front().file.hash,
              [&] { return SceneTexture{&texture, kind, source}; });
}

void Batcher::list_image(const ImageAsset* image) {
  if (image) list_texture(image->texture, AssetKind::Image, image->source);
}

Result<> Batcher::count(const Piece& piece) {
  const KnownModel* model = piece.shape == Shape::Model ? &know(*piece.asset) : nullptr;
  counts_.instances += model ? model->instances : 1;
  counts_.triangles += model ? model->triangles : 0;
  counts_.model_lights += model && piece.light_scale > 0 ? piece.asset->model.lights.size() : 0;
  plan_.triangles += model ? model->triangles : 0;
  return check_counts();
}

Result<> Batcher::count_copies(std::span<const Piece> pieces, uint32_t copies) {
  for (uint32_t copy = 0; copy < copies; ++copy) {
    for (const Piece& piece : pieces) DW_TRY(count(piece));
  }
  return {};
}

Result<> Batcher::check_counts() const {
  if (counts_.model_lights > kMaxSceneModelLights)
    return fail(ErrorCode::Limit, "its models have over ", kMaxSceneModelLights,
                " lights; give some a \"lightScale\" of 0");
  if (counts_.instances > kMaxSceneInstances)
    return fail(ErrorCode::Limit, "draws over ", kMaxSceneInstances, " instances");
  if (counts_.triangles > kMaxSceneTriangles)
    return fail(ErrorCode::Limit, "draws over ", kMaxSceneTriangles, " triangles");
  if (batches_.size() + palettes_.size() > kMaxSceneBatches)
    return fail(ErrorCode::Limit, "uses over ", kMaxSceneBatches, " different meshes and materials");
  return {};
}

uint32_t Batcher::batch_of(const Batch& batch) {
  return find_or_add(batches_, plan_.batches, batch.key, [&] {
    Batch listed = batch;
    if (batch.asset) listed.model = list_model(*batch.asset);
    for (const ImageAsset* image : batch.material.maps()) list_image(image);
    return listed;
  });
}

Result<Drawable> Batcher::add(std::span<const Piece> pieces, const Mat44& transform, Skins skins, bool flipped) {
  Drawable drawable;
  for (const Piece& piece : pieces) {
    DW_TRY(count(piece));
    const Mat44 matrix = transform * piece.transform;
    if (piece.shape == Shape::Model) {
      add_model(drawable, piece, matrix, skins, flipped);
    } else {
      drawable.rigid.push_back(
          {matrix, batch_of(primitive_batch(piece, is_mirrored(matrix) != flipped)), piece.material.color});
      drawable.bounds.Encapsulate(bounds_of(piece).Transformed(matrix));
    }
    DW_TRY(check_counts());
  }
  return drawable;
}

void Batcher::add_model(Drawable& drawable, const Piece& piece, const Mat44& transform, Skins skins, bool flipped) {
  const ModelAsset& asset = *piece.asset;
  const KnownModel& known = know(asset);
  for (const ModelMesh& mesh : asset.model.meshes) {
    if ((mesh.skin != kNone && skins == Skins::InPalette) || !mesh.bounds.IsValid()) continue;
    const Mat44 frame = transform * mesh_frame(asset.model, known.rest, mesh);
    for (const Mat44& placement : placements_of(mesh)) {
      const Mat44 matrix = frame * placement;
      drawable.rigid.push_back({matrix, batch_of(mesh_batch(asset, mesh, is_mirrored(matrix) != flipped))});
      drawable.bounds.Encapsulate(mesh.bounds.Transformed(matrix));
    }
  }
  if (const std::optional batch = skins == Skins::InPalette ? palette_batch(asset, false) : std::nullopt) {
    drawable.skinned.push_back({transform, *batch});
    drawable.bounds.Encapsulate(asset.model.bounds.Transformed(transform));
  }
  for (const auto& [node, light] : lights_of(piece))
    drawable.lights.push_back(light.placed(transform * known.rest[node]));
}

PaletteBatch Batcher::plan_palette(const ModelAsset& asset, std::span<const uint32_t> meshes) {
  const Model& model = asset.model;
  const std::vector<Mat44>& rest = know(asset).rest;
  PaletteBatch made{.model = list_model(asset), .layout = PaletteLayout(model, meshes), .tinted_material = "*"};
  made.rest.resize(made.layout.size(), Mat44::sZero());
  made.bounds = made.layout.write(rest, made.rest);
  for (const PaletteLayout::Part& part : made.layout.parts()) {
    const ModelMesh& mesh = model.meshes[part.mesh];
    made.levels.add(mesh, made.bounds.GetExtent().Length() / axis_lengths(mesh_frame(model, rest, mesh)).ReduceMax());
  }
  return made;
}

std::optional<uint32_t> Batcher::palette_batch(const ModelAsset& asset, bool plays_clips) {
  const KnownModel& known = know(asset);
  const std::vector<uint32_t>& meshes = plays_clips ? known.deformed_meshes : known.skinned_meshes;
  if (meshes.empty()) return std::nullopt;
  return find_or_add(palettes_, plan_.palettes, {&asset, meshes != known.skinned_meshes},
                     [&] { return plan_palette(asset, meshes); });
}

Result<AnimatedModel> Batcher::add_animated(const Piece& piece) {
  DW_TRY(count(piece));
  const Model& model = piece.asset->model;
  const KnownModel& known = know(*piece.asset);
  AnimatedModel animated{.model = &model,
                         .placement = piece.transform,
                         .palette_batch = palette_batch(*piece.asset, true),
                         .lights = lights_of(piece)};
  for (const ModelMesh& mesh : model.meshes) {
    if (mesh.skin != kNone || !mesh.weights.empty() || !mesh.bounds.IsValid()) continue;
    for (const Mat44& placement : placements_of(mesh)) {
      const bool mirrored = is_mirrored(piece.transform * known.rest[mesh.node] * placement);
      animated.meshes.push_back({placement, mesh.node, batch_of(mesh_batch(*piece.asset, mesh, mirrored))});
    }
  }
  DW_TRY(check_counts());
  return animated;
}

Result<Drawable> Batcher::add_fixed(std::span<const Piece> pieces, const Object& object, uint32_t index, Skins skins) {
  Drawable drawable = DW_TRY(add(pieces, Mat44::sIdentity(), skins, false));
  const Mat44 owner = object.pose.matrix();
  for (const auto& [transform, batch, tint] : std::exchange(drawable.rigid, {})) {
    fixed_.instances.push_back(plan_.instance_of(batch, owner * transform, tint));
    fixed_.instances.back().object = index;
  }
  for (const Light& light : std::exchange(drawable.lights, {})) add_fixed_light(light, object, index);
  return drawable;
}

void Batcher::add_fixed_light(const Light& light, const Object& object, uint32_t index) {
  fixed_.lights.push_back({light.placed(object.pose.matrix()), index});
}

FixedSet Batcher::take_fixed() {
  fixed_.sort();
  return std::exchange(fixed_, {});
}

Result<Drawable> Batcher::add_moving(std::span<const Piece> pieces, const Mat44& transform) {
  return add(pieces, transform, Skins::InPalette, false);
}

Result<Drawable> Batcher::add_carried(std::span<const Piece> pieces, const Mat44& transform, bool mirrored_socket) {
  return add(pieces, transform, Skins::InBindPose, mirrored_socket);
}

Result<CellPlan> Batcher::plan_cell(const Cell& cell) {
  DW_ZONE();
  ScenePlan alone;
  Batcher batcher(alone);
  for (uint32_t index = 0; index < cell.objects.size(); ++index) {
    const Object& object = cell.objects[index];
    if (!object.visible) continue;
    std::ignore = DW_TRY(batcher.add_fixed(object.pieces, object, index, Skins::InBindPose));
    if (object.light) batcher.add_fixed_light(*object.light, object, index);
  }
  alone.batches.shrink_to_fit();
  std::vector keys(std::from_range, alone.batches | std::views::transform(&Batch::key));
  return CellPlan{std::move(alone.batches), std::move(keys), batcher.take_fixed(), batcher.counts_};
}

Result<std::vector<uint32_t>> Batcher::add_cell(const CellPlan& cell) {
  // Its triangles have been held to the limit apart, since no view has all cells at their finest.
  counts_.instances += cell.counts.instances;
  counts_.model_lights += cell.counts.model_lights;
  plan_.triangles += cell.counts.triangles;
  std::vector<uint32_t> indices;
  indices.reserve(cell.batches.size());
  for (size_t index = 0; index < cell.keys.size(); ++index) {
    const auto known = batches_.find(cell.keys[index]);
    indices.push_back(known == batches_.end() ? batch_of(cell.batches[index]) : known->second);
  }
  return check_counts().transform([&] { return std::move(indices); });
}

}  // namespace dw
