#include "presentation/scene/planning/scene_cost.h"

#include <set>

namespace dw {
namespace {

std::set<std::string_view> sounds_named_in(const Place& place) {
  std::set<std::string_view> names{place.music.sound, place.footsteps};
  const auto note = [&](const Object& object) {
    if (!object.footsteps.empty()) names.insert(object.footsteps);
    if (object.sound) names.insert(object.sound->kind);
  };
  std::ranges::for_each(place.objects, note);
  for (const CellList::Entry& entry : place.cells.loaded()) std::ranges::for_each(entry.cell->objects, note);
  for (const MusicZone& zone : place.all<MusicZone>()) names.insert(zone.music.sound);
  for (const Terrain& terrain : place.all<Terrain>()) {
    for (const TerrainLayer& layer : terrain.landscape->plan.layers) names.insert(layer.footsteps);
  }
  return names;
}

}  // namespace

SceneCost measure_cost(const Content& content, const ScenePlan& plan, DeviceTier tier) {
  SceneCost cost;
  for (const SceneModel& listed : plan.catalog) {
    cost.model_download += listed.drawn().bytes + listed.asset->cooked_bytes;
    cost.geometry_memory += listed.asset->model.geometry_bytes;
  }
  for (const SceneTexture& texture : plan.textures) {
    cost.texture_download += texture.version_for(tier).file.bytes;
    cost.texture_memory += texture.memory_for(tier);
    cost.reduced_textures += texture.chosen[std::to_underlying(tier)] > 0;
  }
  for (const Terrain& terrain : plan.place->all<Terrain>()) {
    const Landscape& land = *terrain.landscape;
    cost.model_download += land.plan.heightmap ? land.plan.heightmap->cooked_bytes : 0;
    cost.geometry_memory += land.relief.field().heights.size() * sizeof(float) + land.relief.texels().size();
  }
  for (const std::string_view name : sounds_named_in(*plan.place)) {
    if (const auto sound = content.sounds.find(name); sound != content.sounds.end())
      cost.sound_download += sound->second->source_bytes;
  }
  return cost;
}

std::vector<Digest> list_files(const ScenePlan& plan, DeviceTier tier) {
  std::vector<Digest> files;
  files.reserve(plan.catalog.size() + plan.textures.size());
  for (const SceneModel& model : plan.catalog) files.push_back(model.drawn().hash);
  for (const SceneTexture& texture : plan.textures) files.push_back(texture.version_for(tier).file.hash);
  return files;
}

}  // namespace dw
