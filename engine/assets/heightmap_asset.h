#pragma once

#include "assets/asset.h"

namespace dw {

inline constexpr std::string_view kHeightmapExtensions[] = {".png", ".r16", ".raw"};

/// Samples along a side. A larger file is resampled.
inline constexpr uint32_t kMaxHeightmapSide = 1025;

/// Seen from above, with -Z at the top.
struct Heightmap {
  uint32_t columns = 0;
  uint32_t rows = 0;
  /// Row after row.
  std::vector<uint16_t> samples;

  bool is_valid() const {
    return std::min(columns, rows) > 1 && std::max(columns, rows) <= kMaxHeightmapSide &&
           samples.size() == size_t{columns} * rows;
  }

  /// Between the four nearest samples. `x` and `y` run from 0 to 1 over the whole.
  float at(float x, float y) const;
};

struct HeightmapAsset : Asset, Heightmap {
  static constexpr AssetKind kKind = AssetKind::Heightmap;
};

Bytes encode_heightmap(Heightmap map);

TypeInfo describe_heightmaps();
Result<std::shared_ptr<Asset>> load_heightmap(ByteView cooked, AssetCache& cache);

}  // namespace dw
