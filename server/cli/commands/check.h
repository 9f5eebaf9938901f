#pragma once

#include "base/file_system.h"
#include "content/compile.h"

namespace dw {

struct CheckOptions {
  Path file;
  /// Where to find models that are named by SHA-256 alone. It may be empty.
  Path data_dir;
  bool json = false;
};

struct Document;

/// On stderr. The document must be valid.
void warn_of_idle_settings(const Path& file, const Document& document);

Result<> run_check(const CheckOptions& options);

/// An error names the file, and the line if it has one. `data_dir` may be empty.
Result<CompiledWorld> compile_world_file(const Path& file, const Path& data_dir);
/// On stderr, the `warnings` among an asset's facts.
void warn_of_losses(std::string_view file, const json::value& facts);

}  // namespace dw
