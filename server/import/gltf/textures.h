#pragma once

#include "import/gltf/reading/buffers.h"

namespace dw::gltf {

/// Makes each image that is drawn a texture of the model, and gives it a drawn file without them, in which a
/// texture's `source` is an index into those.
Result<> take_out_textures(const json::value& root, const Buffers& buffers, Age age, ImportedModel& whole);

}  // namespace dw::gltf
