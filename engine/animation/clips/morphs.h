#pragma once

#include <span>

#include "assets/model.h"

namespace dw {

/// Mixes a mesh's morph weights at one time of a clip into `weights`, by `share`. A clip without keys for that mesh
/// has its weights at rest.
void blend_morph_weights(const Model& model, const Clip& clip, uint32_t mesh, float time, float share,
                         std::span<float> weights);

}  // namespace dw
