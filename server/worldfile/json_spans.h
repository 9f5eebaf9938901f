#pragma once

#include <string_view>
#include <vector>

namespace dw {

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

}  // namespace dw
