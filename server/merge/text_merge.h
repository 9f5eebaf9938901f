#pragma once

#include <string>
#include <string_view>

#include "merge/value_merge.h"

namespace dw {

/// Combines two edits of one text, line by line. `preferred` is kept where they differ on the same lines, or on
/// neighbouring ones, so they clash if the result depends on it.
std::string merge_text(std::string_view base, std::string_view mine, std::string_view theirs, MergeSide preferred);

}  // namespace dw
