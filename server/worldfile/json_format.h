#pragma once

#include "reflect/json.h"

namespace dw {

/// The habits of a JSON text.
struct JsonStyle {
  std::string newline = "\n";
  /// One level.
  std::string indent = "  ";
  /// After a colon or a comma.
  std::string space = " ";
  /// Inside the braces of an object on one line.
  std::string padding = " ";
};

/// Where a key comes among the others, in a world as people write one: lower is earlier.
size_t rank_of_key(std::string_view key);

std::string format_on_one_line(const json::value& value, const JsonStyle& style);
/// Each entry on a line of its own. `margin` is the indentation of the line that it begins on.
std::string format_spread(const json::value& value, std::string_view margin, const JsonStyle& style);
/// On one line if that is short.
std::string format_to_fit(const json::value& value, std::string_view margin, const JsonStyle& style);

}  // namespace dw
