#include "worldfile/json_format.h"

#include <algorithm>
#include <vector>

namespace dw {
namespace {

/// Leaves room for a key in a line of 120.
constexpr size_t kMaxLineBytes = 104;

/// What a thing is comes first, then how it looks, then what it does. Keys that are not here go last, by name.
constexpr std::string_view kKeyOrder[] = {
    "$schema",    "format",    "id",        "title",       "name",     "release",  "entry",     "file",
    "sha256",     "prompt",    "speaker",   "parent",      "limit",    "flag",     "item",      "carried",
    "spawned",    "give",      "consume",   "restore",     "spawn",    "despawn",  "say",       "place",
    "node",       "shape",     "model",     "position",    "rotation", "scale",    "size",      "sky",
    "horizon",    "color",     "near",      "far",         "material", "visible",  "collision", "parts",
    "light",      "animation", "sound",     "door",        "platform", "is",       "to",        "reach",
    "conditions", "effects",   "fallLimit", "environment", "models",   "traveler", "flags",     "items",
};
/// These hold the rest of the world.
constexpr std::string_view kLastKeys[] = {"templates", "objects", "places"};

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

}  // namespace dw
