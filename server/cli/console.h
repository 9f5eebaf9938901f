#pragma once

#include <algorithm>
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

/// As it would be typed in a shell.
inline std::string shell_word(std::string_view text) {
  const auto is_plain = [](uint8_t c) { return std::isalnum(c) != 0 || std::string_view("-_./:").contains(char(c)); };
  if (std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string quoted = "'";
  for (const char letter : text) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

/// On stderr.
inline void complain(const std::string& message) { std::fprintf(stderr, "darkwind: %s\n", message.c_str()); }

}  // namespace dw
