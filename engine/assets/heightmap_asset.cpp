#include "assets/heightmap_asset.h"

#include <numeric>

#include "reflect/codec.h"

namespace dw {

float Heightmap::at(float x, float y) const {
  const float across = x * static_cast<float>(columns - 1);
  const float down = y * static_cast<float>(rows - 1);
  const uint32_t column = std::min(static_cast<uint32_t>(across), columns - 2);
  const uint32_t row = std::min(static_cast<uint32_t>(down), rows - 2);
  const auto along = [&](size_t line) {
    const uint16_t* left = &samples[line * columns + column];
    return static_cast<float>(left[0]) + static_cast<float>(left[1] - left[0]) * (across - static_cast<float>(column));
  };
  return along(row) + (along(row + 1) - along(row)) * (down - static_cast<float>(row));
}

// Each sample is cooked as its difference from the one before, which compresses far better.
Bytes encode_heightmap(Heightmap map) {
  std::adjacent_difference(map.samples.begin(), map.samples.end(), map.samples.begin());
  return encode(map);
}

TypeInfo describe_heightmaps() {
  return describe_asset_list(AssetKind::Heightmap, "Heightmaps", "For terrain.",
                             "A grey .png, or a square .r16 or .raw of 16 bits, relative to the world file.",
                             record<AssetEntry>({}).titled("Heightmap", "Land from above: black is low."));
}

Result<std::shared_ptr<Asset>> load_heightmap(ByteView cooked, AssetCache&) {
  std::optional<Heightmap> map = decode<Heightmap>(cooked);
  if (!map) return fail(ErrorCode::Corrupt, "the cooked heightmap is damaged");
  std::partial_sum(map->samples.begin(), map->samples.end(), map->samples.begin());
  auto asset = std::make_shared<HeightmapAsset>();
  static_cast<Heightmap&>(*asset) = *std::move(map);
  return asset;
}

}  // namespace dw
