// Whether a player's browser can draw a file.

#pragma once

#include "import/gltf/reading/buffers.h"
#include "import/gltf/reading/fields.h"

namespace dw::gltf {

bool is_supported_extension(std::string_view name);

/// Refuses other versions of glTF, and required extensions that we or three.js lack.
void check_version_and_extensions(const Field& root);

/// Refuses images whose headers are of no format that we take, or say that they are too large.
void check_textures(const Field& root, Buffers& buffers);

/// Refuses a material in use that names a texture which does not exist, or has no image that we support.
void check_material_textures(const Field& root);

/// Refuses a vertex attribute of the wrong type for its meaning, or with another count than the positions. A GPU would
/// refuse to draw it, and with it the whole frame.
void check_vertex_attributes(const Field& root);

}  // namespace dw::gltf
