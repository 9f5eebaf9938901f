#include "worldfile/json_format.h"

#include <algorithm>

namespace dw {
namespace {

/// Leaves room for a key in a line of 120.
constexpr size_t kMaxLineBytes = 104;

/// What a thing is comes first, then how it looks, then what it does. Keys that are not here go last, by name.
constexpr std::string_view kKeyOrder[] = {
    "$schema",     "format",  "id",        "title",    "name",       "release",   "entry",      "file",     "sha256",
    "path",        "key",     "button",    "solo",     "trading",    "prompt",    "speaker",    "parent",   "prefab",
    "limit",       "flag",    "item",      "carried",  "spawned",    "give",      "consume",    "burst",    "preset",
    "count",       "restore", "spawn",     "despawn",  "say",        "place",     "node",       "shape",    "model",
    "content",     "image",   "heightmap", "position", "rotation",   "scale",     "size",       "sky",      "horizon",
    "color",       "near",    "far",       "material", "visible",    "collision", "parts",      "light",    "animation",
    "sound",       "door",    "platform",  "is",       "to",         "reach",     "conditions", "effects",  "fallLimit",
    "environment", "models",  "images",    "sounds",   "heightmaps", "scripts",   "traveler",   "movement", "camera",
    "actions",     "flags",   "items",     "layers",   "plants",
};
/// These hold the rest of the world.
constexpr std::string_view kLastKeys[] = {"overrides", "strokes", "templates", "objects", "prefabs", "places"};

/// The text of each entry, as `format` gives its value.
template <class Format>
std::vector<std::string> entries_of(const json::value& value, const JsonStyle& style, Format format) {
  std::vector<std::string> entries;
  if (value.is_array()) {
    for (const json::value& entry : value.get_array()) entries.push_back(format(entry));
    return entries;
  }
  std::vector<std::string_view> keys;
  for (const auto& member : value.get_object()) keys.emplace_back(member.key());
  std::ranges::sort(keys, {}, [](std::string_view key) { return std::pair(rank_of_key(key), key); });
  for (const std::string_view key : keys) {
    entries.push_back(concat(canonical_json(json::string(key)), ':', style.space, format(value.at(key))));
  }
  return entries;
}

std::string enclose(const json::value& value, const std::vector<std::string>& entries, std::string_view before_first,
                    std::string_view between, std::string_view after_last) {
  std::string text(value.is_array() ? "[" : "{");
  for (const std::string& entry : entries) text += concat(&entry == entries.data() ? before_first : between, entry);
  return concat(text, entries.empty() ? "" : after_last, value.is_array() ? ']' : '}');
}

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

size_t rank_of_key(std::string_view key) {
  const auto last = std::ranges::find(kLastKeys, key);
  if (last != std::end(kLastKeys)) return std::size(kKeyOrder) + 1 + (last - std::begin(kLastKeys));
  return std::ranges::find(kKeyOrder, key) - std::begin(kKeyOrder);
}

std::string format_on_one_line(const json::value& value, const JsonStyle& style) {
  if (value.is_primitive()) return canonical_json(value);
  const std::string_view padding = value.is_object() ? std::string_view(style.padding) : "";
  const auto format = [&](const json::value& entry) { return format_on_one_line(entry, style); };
  return enclose(value, entries_of(value, style, format), padding, "," + style.space, padding);
}

std::string format_spread(const json::value& value, std::string_view margin, const JsonStyle& style) {
  if (value.is_primitive()) return canonical_json(value);
  const std::string inner = concat(margin, style.indent);
  const auto format = [&](const json::value& entry) { return format_to_fit(entry, inner, style); };
  return enclose(value, entries_of(value, style, format), style.newline + inner, concat(',', style.newline, inner),
                 concat(style.newline, margin));
}

std::string format_to_fit(const json::value& value, std::string_view margin, const JsonStyle& style) {
  // Things with ids get a line each, so that one more is a small diff.
  std::string line = format_on_one_line(value, style);
  const bool lists_things = line.contains(concat("[{", style.padding, "\"id\""));
  return lists_things || margin.size() + line.size() > kMaxLineBytes ? format_spread(value, margin, style) : line;
}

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

size_t line_at(std::string_view text, const JsonPath& path) {
  std::string_view value = trim_json(text);
  for (const auto& step : path) {
    if (!value.starts_with('{') && !value.starts_with('[')) break;
    const std::vector<JsonEntry> entries = split_json(value).entries;
    const auto is_step = [&](const JsonEntry& entry) {
      const auto* key = std::get_if<std::string>(&step);
      return key ? parse_json(entry.key) == json::value(*key) : &entry - entries.data() == std::get<uint32_t>(step);
    };
    const auto found = std::ranges::find_if(entries, is_step);
    if (found == entries.end()) break;
    value = found->value;
  }
  return 1 + std::count(text.data(), value.data(), '\n');
}

}  // namespace dw
