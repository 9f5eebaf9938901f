#pragma once

#include <vector>

#include "core/bytes.h"
#include "core/error.h"

namespace dw {

// A small file beside a world file, which names the last pull into it. It is committed with the world, so a fresh
// clone knows which of the atelier's saves it has had. It is apart so that a pull changes no line but those it must.

inline constexpr std::string_view kPullMarkSuffix = ".base";
inline constexpr size_t kMaxPullMarkBytes = 4096;
inline constexpr size_t kMaxPullMarkIds = 16;

std::string write_pull_mark(std::string_view id);
/// Every id in it, whatever a conflict in git has put around them.
Result<std::vector<std::string>> read_pull_mark(ByteView bytes);

}  // namespace dw
