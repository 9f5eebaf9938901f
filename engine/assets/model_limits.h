#pragma once

#include <cstddef>

namespace dw {

// Each limit is on the sum over one model.

inline constexpr size_t kMaxModelNodes = 32'768;
/// Counting every node and instance that draws a mesh.
inline constexpr size_t kMaxModelTriangles = 1'000'000;
inline constexpr size_t kMaxModelDraws = 32'768;
inline constexpr size_t kMaxModelInstances = 65'536;
inline constexpr size_t kMaxModelMaterials = 16'384;
/// A node counts once for each skin that lists it.
inline constexpr size_t kMaxModelJoints = 4096;
inline constexpr size_t kMaxModelClips = 1024;
inline constexpr size_t kMaxModelChannels = 131'072;
inline constexpr size_t kMaxModelKeys = 2'000'000;

/// From the model's origin, in its own units. Products of three such lengths still fit in a float.
inline constexpr float kMaxModelExtent = 1e9F;

}  // namespace dw
