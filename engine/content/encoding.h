#pragma once

#include <string>

#include "core/error.h"

namespace dw {

/// The text of a JSON file saved as UTF-8 or UTF-16, with or without a byte-order mark.
Result<std::string> to_utf8(std::string_view file);

}  // namespace dw
