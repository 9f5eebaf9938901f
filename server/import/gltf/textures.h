#pragma once

#include "import/gltf/reading/buffers.h"

namespace dw::gltf {

/// Makes each image that is drawn a texture of the model. Gives the file's textures, each of whose `source` is an index
/// into those.
Result<json::array> cook_textures(const json::value& root, const Buffers& buffers, Age age, ImportedModel& whole);

}  // namespace dw::gltf
