#include "worldfile/json_spans.h"

#include <algorithm>

namespace dw {
namespace {

constexpr std::string_view kSpaces = " \t\r\n";

/// Takes pieces off the front of a text.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  bool is_at(char character) const { return rest_.starts_with(character); }
  bool is_done() const { return rest_.empty(); }

  std::string_view take(size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view trivia() {
    return span_of([&] {
      do take(rest_.find_first_not_of(kSpaces));
      while (skip_comment());
    });
  }

  /// Nothing, unless trivia alone fill the rest of the line.
  std::string_view rest_of_line() {
    Scanner ahead = *this;
    do ahead.take(ahead.rest_.find_first_not_of(" \t"));
    while (ahead.skip_comment());
    const bool ends_line = ahead.is_at('\n') || ahead.is_at('\r');
    return take(ends_line ? rest_.size() - ahead.rest_.size() : 0);
  }

  std::string_view value() {
    return span_of([&] {
      int depth = 0;
      do {
        if (is_at('"')) {
          skip_string();
        } else if (is_at('{') || is_at('[') || is_at('}') || is_at(']')) {
          depth += is_at('{') || is_at('[') ? 1 : -1;
          take(1);
        } else if (!skip_comment()) {
          take(rest_.find_first_of(depth == 0 ? ",]} \t\r\n/" : "\"{}[]/", 1));
        }
      } while (depth > 0 && !is_done());
    });
  }

  template <class Skip>
  std::string_view span_of(Skip skip) {
    const std::string_view start = rest_;
    skip();
    return start.substr(0, start.size() - rest_.size());
  }

 private:
  bool skip_comment() {
    if (rest_.starts_with("/*")) return take(std::min(rest_.find("*/", 2), rest_.size()) + 2), true;
    if (!rest_.starts_with("//")) return false;
    const std::string_view line = rest_.substr(0, rest_.find('\n'));
    take(line.size() - (line.ends_with('\r') ? 1 : 0));
    return true;
  }

  void skip_string() {
    take(1);
    while (!is_done() && !is_at('"')) take(is_at('\\') ? 2 : rest_.find_first_of("\"\\"));
    take(1);
  }

  std::string_view rest_;
};

}  // namespace

std::string_view trim_json(std::string_view text) {
  Scanner scanner(text);
  scanner.trivia();
  return scanner.value();
}

JsonContainer split_json(std::string_view text) {
  Scanner scanner(text.substr(1, text.size() - 2));
  JsonContainer container{.opening = scanner.rest_of_line()};
  for (container.closing = scanner.trivia(); !scanner.is_done(); container.closing = scanner.trivia()) {
    JsonEntry& entry = container.entries.emplace_back(container.closing);
    if (text.starts_with('{')) {
      entry.key = scanner.value();
      entry.colon = scanner.span_of([&] { scanner.trivia(), scanner.take(1), scanner.trivia(); });
    }
    entry.value = scanner.value();
    Scanner ahead = scanner;
    const std::string_view gap = ahead.trivia();
    entry.has_comma = ahead.is_at(',');
    if (entry.has_comma) entry.gap = scanner.take(gap.size() + 1).substr(0, gap.size());
    entry.trail = scanner.rest_of_line();
  }
  return container;
}

}  // namespace dw
