#pragma once

#include <filesystem>

#include "core/bytes.h"
#include "core/error.h"

namespace dw::gltf {

/// A percent sign that starts no escape stands for itself.
std::string percent_decode(std::string_view uri);

/// A decoded URI as a path from the model's folder, with "/" between its parts. URLs and absolute paths are refused.
Result<std::filesystem::path> to_relative_path(std::string name);

inline bool is_data_uri(std::string_view uri) { return uri.starts_with("data:"); }
Result<Bytes> decode_data_uri(std::string_view uri);

}  // namespace dw::gltf
