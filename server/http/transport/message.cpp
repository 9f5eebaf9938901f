#include "http/transport/message.h"

#include <algorithm>
#include <charconv>

#include "core/hash.h"

namespace dw {

std::string_view Headers::get(std::string_view name) const {
  const auto found = find(name);
  return found == end() ? std::string_view() : found->second;
}

void Headers::add(std::string_view name, std::string_view value) {
  const auto [entry, added] = emplace(to_lower(name), value);
  if (!added) entry->second.append(", ").append(value);
}

bool HttpRequest::is_upgrade() const { return to_lower(headers.get("upgrade")) == "websocket"; }

std::string_view HttpRequest::path() const { return std::string_view(target).substr(0, target.find('?')); }

std::optional<std::string> HttpRequest::query(std::string_view name) const {
  const size_t mark = target.find('?');
  if (mark == std::string::npos) return std::nullopt;
  for (const std::string_view pair : split(std::string_view(target).substr(mark + 1), '&')) {
    if (pair.substr(0, pair.find('=')) != name) continue;
    std::string value(pair.substr(std::min(name.size() + 1, pair.size())));
    std::ranges::replace(value, '+', ' ');
    return percent_decode(value);
  }
  return std::nullopt;
}

std::string percent_encode(std::string_view text) {
  std::string encoded;
  for (const uint8_t byte : as_bytes(text)) {
    const auto letter = static_cast<char>(byte);
    const bool plain = std::isalnum(byte) != 0 || std::string_view("-._~").contains(letter);
    encoded += plain ? std::string(1, letter) : "%" + to_hex({&byte, 1});
  }
  return encoded;
}

std::optional<uint64_t> parse_whole(std::string_view text) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (true) {
    const size_t end = text.find(separator);
    std::string_view piece = text.substr(0, end);
    while (piece.starts_with(' ')) piece.remove_prefix(1);
    while (piece.ends_with(' ')) piece.remove_suffix(1);
    pieces.push_back(piece);
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

}  // namespace dw
