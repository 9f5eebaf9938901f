#pragma once

#include <filesystem>

#include "core/bytes.h"
#include "core/error.h"

namespace dw::gltf {

/// A regular file of at most kMaxAssetBytes. A message calls it `name`.
Result<Bytes> read_model_file(const std::filesystem::path& file, std::string_view name);

/// The file that a URI in `model` names. It must lie in or under the model's folder once links are followed.
Result<Bytes> read_beside(const std::filesystem::path& model, std::string_view uri);

}  // namespace dw::gltf
