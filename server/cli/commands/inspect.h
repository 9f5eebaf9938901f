#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/error.h"

namespace dw {

struct InspectOptions {
  bool json = false;
  /// The index of a clip in which to report the joints' positions.
  std::optional<size_t> clip;
  /// How far through that clip, from 0 to 1.
  double at = 0;
  /// Another humanoid's file, whose clip it is.
  std::optional<std::filesystem::path> clips_from;
};

/// What `darkwind inspect` prints about a model's file, final newline included.
Result<std::string> inspect_model(const std::filesystem::path& file, const InspectOptions& options);

}  // namespace dw
