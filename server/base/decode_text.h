#pragma once

#include "core/bytes.h"
#include "core/error.h"

namespace dw {

/// The UTF-8 of text as editors and shells save it: UTF-8, or whatever its byte-order mark says.
Result<std::string> decode_text(ByteView bytes);

/// UTF-8 text, encoded as `earlier` was, and with its byte-order mark if it had one.
Bytes encode_text_like(ByteView earlier, std::string_view text);

/// The same for two names of files that differ only as file systems respell them: in case, and in how accents are
/// composed.
std::string fold_name(std::string_view name);

}  // namespace dw
