#pragma once

#include "import/asset_format.h"

namespace dw {

/// The files that a script imports, of those that exist. Like `path`, they are relative to the world file.
std::vector<std::string> find_imports(std::string_view path, std::string_view source,
                                      const std::function<bool(const std::string&)>& exists);

/// For find_imports().
std::function<bool(const std::string&)> is_file_in(std::filesystem::path folder);

}  // namespace dw
