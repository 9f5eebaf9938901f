#pragma once

#include "import/gltf/reading/buffers.h"

namespace dw::gltf {

/// The coarser forms of one primitive. They use its own vertices, so a skin moves them as it does the primitive.
struct PrimitiveLevels {
  /// Indices in the file.
  size_t mesh = 0;
  size_t primitive = 0;
  /// Level after level, and how many of them each has.
  std::vector<uint32_t> indices{};
  std::vector<uint32_t> counts{};
};

/// Also fills in the `levels` of the model's meshes. The model must have been read from this file. A mesh that cannot
/// be simplified, for whatever reason, just gets none.
std::vector<PrimitiveLevels> make_levels(const Field& root, Buffers& buffers, Model& model);

}  // namespace dw::gltf
