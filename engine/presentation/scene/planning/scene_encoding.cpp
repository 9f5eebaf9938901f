#include "presentation/scene/drawing/terrain_patches.h"
#include "presentation/scene/planning/batcher.h"
#include "presentation/scene/planning/scene_plan.h"
#include "presentation/scene/view_encoding.h"

namespace dw {
namespace {

using flatbuffers::Offset;

static_assert(std::to_underlying(Shape::Poster) == std::to_underlying(view::Shape::Poster));
static_assert(std::to_underlying(TextureFormat::Radiance) == std::to_underlying(view::TextureFormat::Radiance));

class SceneWriter {
 public:
  explicit SceneWriter(const ScenePlan& plan) : plan_(plan) {}

  Bytes write(Generation generation) && {
    const auto environment = write(plan_.place->environment);
    const auto models = write_each<view::Model>(plan_.catalog);
    const auto textures = write_each<view::Texture>(plan_.textures);
    const auto batches = write_each<view::Batch>(plan_.batches);
    const auto rigs = write_each<view::Rig>(plan_.palettes);
    const auto terrains = write_each<view::Terrain>(plan_.place->all<Terrain>());
    std::vector<int32_t> images;
    images.reserve(plan_.sprites.size());
    for (const ImageAsset* image : plan_.sprites) images.push_back(index_of(image));
    const auto sprites = builder_.CreateVector(images);
    const bool has_text =
        !plan_.place->all<Text>().empty() ||
        std::ranges::any_of(plan_.place->templates, [](const Template& each) { return each.find<Text>(); });
    builder_.Finish(view::CreateScene(builder_, generation, environment, models, textures, batches, rigs, terrains,
                                      sprites, has_text));
    return to_bytes({builder_.GetBufferPointer(), builder_.GetSize()});
  }

 private:
  template <class Table, class Value>
  Offset<flatbuffers::Vector<Offset<Table>>> write_each(const std::vector<Value>& values) {
    std::vector<Offset<Table>> tables;
    tables.reserve(values.size());
    for (const Value& value : values) tables.push_back(write(value));
    return builder_.CreateVector(tables);
  }

  int32_t index_of(const Texture& texture) const {
    return static_cast<int32_t>(plan_.texture_indices.at(texture.versions.front().file.hash));
  }
  int32_t index_of(const ImageAsset* image) const { return image ? index_of(image->texture) : kNone; }

  Offset<view::Model> write(const SceneModel& model) {
    std::vector<int32_t> textures;
    textures.reserve(model.asset->model.textures.size());
    for (const Texture& texture : model.asset->model.textures) textures.push_back(index_of(texture));
    return view::CreateModelDirect(builder_, model.asset->source.hex().c_str(), model.drawn().hash.hex().c_str(),
                                   &textures);
  }

  Offset<view::Texture> write(const SceneTexture& listed) {
    std::vector<Offset<view::TextureVersion>> versions;
    for (const uint32_t chosen : listed.chosen) {
      const auto& [file, width, height, format] = listed.texture->versions[chosen];
      versions.push_back(view::CreateTextureVersionDirect(builder_, file.hash.hex().c_str(), width, height,
                                                          static_cast<view::TextureFormat>(format)));
    }
    return view::CreateTextureDirect(builder_, listed.source.hex().c_str(),
                                     std::string(type_of(listed.kind).name).c_str(), listed.texture->has_alpha,
                                     &versions);
  }

  Offset<view::Surface> write(const Material& material) {
    const auto [map, normal, roughness, metalness, emissive] = material.maps();
    return view::CreateSurface(builder_, material.color, material.roughness, material.metalness, material.emissive,
                               material.emissive_intensity, material.opacity, material.ripples, index_of(map),
                               index_of(normal), index_of(roughness), index_of(metalness), index_of(emissive),
                               material.tile);
  }

  Offset<view::Batch> write(const Batch& batch) {
    const auto surface = batch.shape == Shape::Model ? Offset<view::Surface>() : write(batch.material);
    return view::CreateBatch(builder_, static_cast<view::Shape>(batch.shape), surface, batch.model, batch.source_node,
                             batch.mirrored);
  }

  Offset<view::Rig> write(const PaletteBatch& batch) {
    std::vector<Offset<view::RigPart>> parts;
    for (const PaletteLayout::Part& part : batch.layout.parts()) {
      parts.push_back(view::CreateRigPartDirect(builder_, part.source_node, part.skinned, part.offset, part.weights,
                                                part.targets->empty() ? nullptr : part.targets));
    }
    return view::CreateRigDirect(builder_, batch.model, &parts, batch.tinted_material.c_str());
  }

  Offset<view::Terrain> write(const Terrain& terrain) {
    const Landscape& land = *terrain.landscape;
    const HeightField& field = land.relief.field();
    std::vector<Offset<view::Surface>> surfaces;
    surfaces.reserve(land.plan.layers.size());
    for (const TerrainLayer& layer : land.plan.layers) surfaces.push_back(write(layer.material));
    const auto layers = builder_.CreateVector(surfaces);
    const auto key = builder_.CreateString(land.key.hex());
    const auto heights = builder_.CreateVector(field.heights);
    const auto texels = builder_.CreateVector(land.relief.texels().data(), land.relief.texels().size());
    return view::CreateTerrain(builder_, key, field.columns, field.rows, field.cell_x, field.cell_z, heights, texels,
                               layers, kPatchCells, is_mirrored(terrain.transform));
  }

  Offset<view::Environment> write(const Environment& environment) {
    Offset<view::Panorama> panorama;
    if (const std::optional<Panorama>& sky = environment.panorama) {
      panorama = view::CreatePanorama(builder_, index_of(sky->image.get()), index_of(sky->image->daylight->light_map),
                                      kLightMapLevels, kLightMapFirstRoughness, sky->yaw, sky->intensity);
    }
    const view::Vec3 sun_direction = to_view(environment.sun_direction);
    return view::CreateEnvironment(builder_, environment.sky, environment.horizon, environment.fog_near,
                                   environment.fog_far, environment.ambient_sky, environment.ambient_ground,
                                   environment.ambient_intensity, &sun_direction, environment.sun_color,
                                   environment.sun_intensity, environment.exposure, panorama);
  }

  const ScenePlan& plan_;
  flatbuffers::FlatBufferBuilder builder_;
};

}  // namespace

Bytes encode_scene(const ScenePlan& plan, Generation generation) { return SceneWriter(plan).write(generation); }

}  // namespace dw
