#pragma once

#include "core/bytes.h"
#include "core/error.h"

namespace dw {

/// The UTF-8 of text as editors and shells save it: UTF-8, or whatever its byte-order mark says.
Result<std::string> decode_text(ByteView bytes);

}  // namespace dw
