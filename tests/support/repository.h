#pragma once

#include <filesystem>

namespace dw {

/// Tests run from build/bin.
inline std::filesystem::path in_repository(std::string_view path) {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../.." / path;
}

}  // namespace dw
