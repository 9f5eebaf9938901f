#pragma once

#include "assets/heightmap_asset.h"
#include "components/looks/piece.h"

namespace dw {

// A terrain as its world says it. Lengths are metres in its own frame, which is centred on its lowest possible point.

inline constexpr size_t kMaxTerrainLayers = 8;
/// Of all its layers. A phone can sample only so many images at once.
inline constexpr size_t kMaxTerrainMaps = 10;
inline constexpr size_t kMaxPlantKinds = 16;
inline constexpr size_t kMaxTerrainPlants = 50'000;
inline constexpr size_t kMaxTerrainStrokes = 4096;
inline constexpr size_t kMaxStrokePoints = 256;

/// The first covers all. Each further one lies over those before it, where its bounds hold, or where it is painted.
struct TerrainLayer {
  std::string id;
  /// Of which it has the colour, roughness, two maps and tile.
  Material material;
  std::optional<float> min_height;
  std::optional<float> max_height;
  /// Radians from level.
  std::optional<float> min_slope;
  std::optional<float> max_slope;
  std::string footsteps;

  bool has_bounds() const { return min_height || max_height || min_slope || max_slope; }
};

struct PlantKind {
  Form form;
  /// The id of the layer that it grows on. Empty for any.
  std::string layer;
  /// In 100 m².
  float density = 1;
  float min_scale = 0.8F;
  float max_scale = 1.2F;
  float max_slope = JPH::DegreesToRadians(35);
  Solidity solidity = Solidity::None;
};

/// One sweep of the atelier's brush. Kept as such, sculpting is undone, merged and sent as any other edit is.
struct Stroke {
  enum class Tool : uint8_t { Raise, Lower, Smooth, Flatten, Paint, Erase };
  static constexpr std::string_view kToolNames[] = {"raise", "lower", "smooth", "flatten", "paint", "erase"};

  Tool tool = Tool::Raise;
  float radius = 5;
  /// Metres for raising and lowering. For the rest, the share of the way.
  float strength = 1;
  /// That it paints. If there is none of that id, it does nothing.
  std::string layer;
  /// Only flattening heeds a height: that of the first point.
  std::vector<Float3> path;
};

struct TerrainPlan {
  std::shared_ptr<const HeightmapAsset> heightmap;
  /// Y is the height of the heightmap's white.
  Vec3 size = Vec3(128, 20, 128);
  /// Along its longer side.
  std::optional<uint32_t> cells;
  /// Never empty.
  std::vector<TerrainLayer> layers;
  std::vector<PlantKind> plants;
  std::vector<Stroke> strokes;

  static Type<TerrainPlan> type();
  static Type<Stroke> stroke_type();
  std::optional<uint32_t> find_layer(std::string_view id) const;
};

}  // namespace dw
