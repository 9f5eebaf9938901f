#pragma once

#include "core/bytes.h"
#include "core/error.h"

namespace dw {

/// What its first bytes say that it is, such as "a ZIP archive".
std::string_view describe_file(ByteView file);

/// "this is a ZIP archive, not " and what was wanted.
inline std::unexpected<Error> wrong_type(ByteView file, std::string_view wanted) {
  return fail(ErrorCode::Invalid, "this is ", describe_file(file), ", not ", wanted);
}

}  // namespace dw
