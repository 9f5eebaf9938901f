#pragma once

#include "import/models/import.h"
#include "reflect/json.h"

namespace dw::gltf {

/// Under `asset.extras`: what was lost when the file was made from another format.
inline constexpr std::string_view kConversionWarningsKey = "darkwindWarnings";

/// Adds `what: "one", "other" and 3 more`, unless there are no names.
void warn_of(Warnings& warnings, std::string_view what, std::span<const std::string> names);

/// All that a file holds and that is neither drawn nor played, but for its images. `model` is what was read of it.
Warnings list_losses(const json::value& root, const Model& model);

}  // namespace dw::gltf
