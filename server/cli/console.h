#pragma once

#include <cstdio>

#include "core/text.h"

namespace dw {

/// Flushed, since a script may be waiting for it at the other end of a pipe.
inline void print(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

template <class... Parts>
void print_line(const Parts&... parts) {
  print(concat(parts..., '\n'));
}

/// On stderr.
inline void complain(const std::string& message) { std::fprintf(stderr, "darkwind: %s\n", message.c_str()); }

}  // namespace dw
