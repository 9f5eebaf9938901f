#pragma once

#include <string_view>
#include <vector>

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

// Cuts valid JSON, comments and all, into pieces that join up to the same text. Boost.JSON keeps no positions.

/// One entry of an object or a list. *Trivia* are spaces and comments.
struct JsonEntry {
  /// Trivia, from the end of the line that the entry before ends on.
  std::string_view lead;
  /// In an object: the key in its quotes, and then all up to the value.
  std::string_view key;
  std::string_view colon;
  std::string_view value;
  /// Trivia before its comma.
  std::string_view gap;
  bool has_comma = false;
  /// Trivia to the end of its line, if no entry follows there.
  std::string_view trail;
};

struct JsonContainer {
  /// Trivia to the end of the opening bracket's line, if no entry follows there.
  std::string_view opening;
  std::vector<JsonEntry> entries;
  /// Trivia before the closing bracket.
  std::string_view closing;
};

/// Without the trivia around it.
std::string_view trim_json(std::string_view text);
/// `text` begins and ends with its brackets.
JsonContainer split_json(std::string_view text);

/// From 1: that of the value at a path, or of as much of the path as the text has.
size_t line_at(std::string_view text, const JsonPath& path);

}  // namespace dw
