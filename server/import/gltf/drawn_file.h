#pragma once

#include "import/gltf/reading/buffers.h"

namespace dw::gltf {

/// Gives the model its textures and levels of detail, and the file that pages draw it from. That has no images, and a
/// primitive in it may have `"levels": {"steps": ACCESSOR, "counts": […]}`: the indices of each in turn, as the step
/// from the index before, wrapped around, which compresses to half.
Result<> make_drawn_file(const Field& file, Buffers& buffers, Age age, ImportedModel& whole);

}  // namespace dw::gltf
