#include "components/terrain/terrain.h"

#include "components/declaration.h"
#include "core/profile.h"
#include "core/random.h"

namespace dw {
namespace {

constexpr size_t kMaxTerrainsPerPlace = 4;
/// Metres, times its scale, so that none stands on a slope with one side in the air.
constexpr float kPlantDepth = 0.03F;

/// One may grow in each square of a grid. Its dice are its square's, so sculpting or painting moves no other.
void scatter(Landscape& land, uint32_t index) {
  const PlantKind& kind = land.plan.plants[index];
  if (kind.density == 0) return;
  const HeightField& field = land.relief.field();
  const std::optional<uint32_t> layer = land.plan.find_layer(kind.layer);
  const float spacing = std::sqrt(100 / kind.density);
  const auto reach = [&](float side) { return static_cast<int32_t>(std::ceil(side / 2 / spacing)); };
  const int32_t across = reach(land.plan.size.GetX());
  const int32_t down = reach(land.plan.size.GetZ());
  for (int32_t z = -down; z < down && land.plants.size() <= kMaxTerrainPlants; ++z) {
    for (int32_t x = -across; x < across; ++x) {
      Random dice(Random(uint64_t{static_cast<uint32_t>(x)} << 32 | static_cast<uint32_t>(z)).next() + index);
      Vec3 spot = Vec3::sZero();
      spot.SetX((static_cast<float>(x) + dice.between(0, 1)) * spacing);
      spot.SetZ((static_cast<float>(z) + dice.between(0, 1)) * spacing);
      const float needed = dice.between(0.3F, 1);
      const auto [column, row] = field.cell_at(spot);
      if (!field.covers(spot) || (layer && land.relief.share_of(*layer, spot) < needed) ||
          field.normal(column, row).GetY() < JPH::Cos(kind.max_slope) - 1e-6F)
        continue;
      const float scale = dice.between(kind.min_scale, kind.max_scale);
      spot.SetY(field.height_at(spot) - kPlantDepth * scale);
      land.plants.push_back({index, to_float3(spot), dice.between(-kPi, kPi), scale});
    }
  }
}

std::shared_ptr<const Landscape> grow(const Field& field, TerrainPlan plan, const Digest& key) {
  DW_ZONE();
  const auto land = std::make_shared<Landscape>(std::move(plan), key);
  for (const Stroke& stroke : land->plan.strokes) {
    land->relief.apply(stroke);
    if (land->relief.work() <= kMaxStrokeWork) continue;
    field["strokes"].reject("are too many or too large for so fine a grid; remove some, or lower \"cells\"",
                            ErrorCode::Limit);
    return nullptr;
  }
  land->relief.cover(land->relief.whole());
  for (uint32_t kind = 0; kind < land->plan.plants.size(); ++kind) scatter(*land, kind);
  if (land->plants.size() > kMaxTerrainPlants) {
    field["plants"].reject(concat("more than ", kMaxTerrainPlants, " would grow; lower their density"),
                           ErrorCode::Limit);
    return nullptr;
  }
  land->collision = build_triangle_mesh(std::make_shared<const HeightField>(land->relief.field()));
  return land;
}

}  // namespace

Declaration<Terrain> Terrain::declare() {
  const Type<TerrainPlan> plan_type = TerrainPlan::type();
  const auto parse = [plan_type](const Field& field, void* terrain) {
    ReadScope& scope = field.scope();
    const size_t named_before = scope.named.size();
    TerrainPlan plan = plan_type.read(field);
    if (!field.ok()) return;
    std::string inputs = canonical_json(field.value());
    for (const Digest& asset : std::span(scope.named).subspan(named_before)) inputs += asset.hex();
    const Digest key = sha256(inputs);
    static_cast<Terrain*>(terrain)->landscape =
        scope.cache.obtain<Landscape>(key, [&] { return grow(field, std::move(plan), key); });
  };
  TypeInfo info = plan_type.info;
  info.parse = parse;
  info.checks.clear();
  return {
      {.key = "terrain",
       .plural = "terrains",
       .limit_per_place = kMaxTerrainsPerPlace,
       .is_fixed = true,
       .preset = R"({"id": "terrain", "position": [0, 0.05, 0], "terrain": {"size": [128, 20, 128], "layers": [
               {"id": "grass", "color": "#6f9a4f", "footsteps": "grass"},
               {"id": "rock", "color": "#85807a", "minSlope": 35, "footsteps": "stone"},
               {"id": "path", "color": "#b09a6e", "footsteps": "sand"}]}})"},
      Type<Terrain>{std::move(info)}.titled("Terrain", "Land from a heightmap or the brush, with layers and plants.")};
}

void Terrain::attach(const Owner& owner) { transform = owner.frame.stretch(); }

Piece Terrain::piece_of(const Plant& plant) const {
  Piece piece = *landscape->plan.plants[plant.kind].form.piece();
  // A shape is centred on its position, and a model stands on it.
  const Vec3 rise(0, piece.asset ? 0 : plant.scale / 2, 0);
  piece.transform =
      transform *
      Transform{Vec3(plant.position) + rise, yaw_rotation(plant.yaw), Vec3::sReplicate(plant.scale)}.matrix() *
      piece.transform;
  return piece;
}

}  // namespace dw
