#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace dw {

inline void append(std::string& text, std::string_view part) { text += part; }
void append(std::string& text, double number);
template <std::integral Integer>
void append(std::string& text, Integer number) {
  if constexpr (std::same_as<Integer, char>) {
    text += number;
  } else {
    text += std::to_string(number);
  }
}

/// Joins strings and numbers. It stands in for std::format, which would add 100 kB to the wasm.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  (append(text, parts), ...);
  return text;
}

/// Users' text for a message or a log line: in quotes, shortened, with control characters replaced.
std::string quote(std::string_view text);

bool is_utf8(std::string_view text);

/// Well-formed UTF-8 without control characters.
bool is_printable(std::string_view text);

/// Whether something of it would be seen: not only spaces, fillers, and characters that format or modify others.
bool is_visible(std::string_view text);

size_t count_code_points(std::string_view utf8);

/// The longest prefix of at most `max_bytes` that does not split a character.
std::string_view truncate_utf8(std::string_view text, size_t max_bytes);

/// Of ASCII letters only.
std::string to_lower(std::string_view text);

/// A "%" without two hexadecimal digits stands for itself.
std::string percent_decode(std::string_view text);

}  // namespace dw
