#pragma once

#include <filesystem>

#include "core/bytes.h"
#include "core/error.h"

namespace dw::gltf {

/// A decoded URI as a path from the model's folder, with "/" between its parts. URLs and absolute paths are refused.
Result<std::filesystem::path> to_relative_path(std::string name);

inline bool is_data_uri(std::string_view uri) { return uri.starts_with("data:"); }
Result<Bytes> decode_data_uri(std::string_view uri);

}  // namespace dw::gltf
