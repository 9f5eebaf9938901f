#pragma once

namespace dw {

[[noreturn]] void check_failed(const char* condition, const char* file, int line);

}  // namespace dw

/// Stops the program on a mistake of our own, in every build. Bad outside input returns an Error instead.
#define DW_CHECK(condition) ((condition) ? void() : ::dw::check_failed(#condition, __FILE_NAME__, __LINE__))
