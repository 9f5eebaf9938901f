#include "core/text.h"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <optional>

namespace dw {
namespace {

constexpr size_t kMaxQuotedBytes = 120;

bool is_continuation(char byte) { return (static_cast<uint8_t>(byte) & 0xC0) == 0x80; }
bool is_control(char32_t point) { return point < 0x20 || (point >= 0x7F && point < 0xA0); }

/// Unicode's White_Space and Default_Ignorable_Code_Point, the blocks of combining marks, and what fonts draw blank.
constexpr std::pair<char32_t, char32_t> kUnseen[] = {
    {0x0000, 0x0020},   {0x007F, 0x00A0},   {0x00AD, 0x00AD},   {0x0300, 0x036F}, {0x061C, 0x061C}, {0x115F, 0x1160},
    {0x1680, 0x1680},   {0x17B4, 0x17B5},   {0x180B, 0x180F},   {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF}, {0x2000, 0x200F},
    {0x2028, 0x202F},   {0x205F, 0x206F},   {0x20D0, 0x20FF},   {0x2800, 0x2800}, {0x3000, 0x3000}, {0x3164, 0x3164},
    {0xFE00, 0xFE0F},   {0xFE20, 0xFE2F},   {0xFEFF, 0xFEFF},   {0xFFA0, 0xFFA0}, {0xFFF0, 0xFFFC}, {0x1BCA0, 0x1BCA3},
    {0x1D159, 0x1D159}, {0x1D173, 0x1D17A}, {0xE0000, 0xE0FFF},
};

bool is_unseen(char32_t point) {
  return std::ranges::any_of(kUnseen, [=](const auto& range) { return point >= range.first && point <= range.second; });
}

/// Takes one character off the front; malformed input loses one byte and gives nothing.
std::optional<char32_t> take_code_point(std::string_view& text) {
  const auto lead = static_cast<uint8_t>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;

  const size_t extra = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < extra) return std::nullopt;
  char32_t point = lead & (0x3FU >> extra);
  for (const char byte : text.substr(0, extra)) {
    if (!is_continuation(byte)) return std::nullopt;
    point = (point << 6) | (static_cast<uint8_t>(byte) & 0x3FU);
  }
  constexpr char32_t kSmallest[] = {0, 0x80, 0x800, 0x10000};
  if (point < kSmallest[extra] || point > 0x10FFFF || (point >= 0xD800 && point < 0xE000)) return std::nullopt;
  text.remove_prefix(extra);
  return point;
}

}  // namespace

void append(std::string& text, double number) {
  char digits[32];
  std::snprintf(digits, sizeof digits, "%g", number);
  text += digits;
}

std::string quote(std::string_view text) {
  std::string_view rest = truncate_utf8(text, kMaxQuotedBytes);
  const bool shortened = rest.size() < text.size();
  std::string quoted = "\"";
  while (!rest.empty()) {
    const std::string_view before = rest;
    const auto point = take_code_point(rest);
    quoted += point && !is_control(*point) ? before.substr(0, before.size() - rest.size()) : "\uFFFD";
  }
  return quoted + (shortened ? "…\"" : "\"");
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (!take_code_point(text)) return false;
  }
  return true;
}

bool is_printable(std::string_view text) {
  while (!text.empty()) {
    const auto point = take_code_point(text);
    if (!point || is_control(*point)) return false;
  }
  return true;
}

bool is_visible(std::string_view text) {
  while (!text.empty()) {
    if (!is_unseen(take_code_point(text).value_or(0))) return true;
  }
  return false;
}

size_t count_code_points(std::string_view utf8) { return utf8.size() - std::ranges::count_if(utf8, is_continuation); }

std::string_view truncate_utf8(std::string_view text, size_t max_bytes) {
  if (text.size() <= max_bytes) return text;
  while (max_bytes > 0 && is_continuation(text[max_bytes])) --max_bytes;
  return text.substr(0, max_bytes);
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return lower;
}

std::string percent_decode(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    uint8_t byte = 0;
    const bool escape = text.size() >= 3 && text.front() == '%' &&
                        std::from_chars(text.data() + 1, text.data() + 3, byte, 16).ptr == text.data() + 3;
    decoded += escape ? static_cast<char>(byte) : text.front();
    text.remove_prefix(escape ? 3 : 1);
  }
  return decoded;
}

}  // namespace dw
