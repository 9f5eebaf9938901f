#pragma once

#include <chrono>
#include <cstdint>

namespace dw {

/// The time that whatever is stored is stamped with. Since 1970, UTC.
inline int64_t unix_time_ms() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

}  // namespace dw
