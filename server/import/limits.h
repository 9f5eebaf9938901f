#pragma once

#include "assets/model.h"
#include "core/limits.h"

namespace dw {

// These bound the time and memory that reading one file can take, here and in a player's browser.

inline constexpr size_t kMaxGltfJsonDepth = 64;
inline constexpr size_t kMaxGltfJsonValues = 4'000'000;
/// Of any list that has no tighter limit.
inline constexpr size_t kMaxGltfEntries = 262'144;
/// Everything that is decompressed, converted or expanded on the way.
inline constexpr size_t kMaxDecodedBytes = size_t{512} << 20;
/// Corners of triangles, ends of lines and points, counting every node and instance.
inline constexpr size_t kMaxPlacedVertices = 6'000'000;
/// Counting each target at each key of each channel.
inline constexpr size_t kMaxModelMorphWeights = 4'000'000;
/// Of four joints each.
inline constexpr size_t kMaxInfluenceSets = 4;

inline constexpr size_t kMaxTotalTexturePixels = size_t{4} * kMaxTextureSidePixels * kMaxTextureSidePixels;

}  // namespace dw
