#include "content/encoding.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace dw {
namespace {

void append_code_point(std::string& out, char32_t point) {
  const int extra = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  constexpr uint8_t kLead[] = {0, 0xC0, 0xE0, 0xF0};
  out += static_cast<char>(kLead[extra] | point >> 6 * extra);
  for (int i = extra - 1; i >= 0; --i) out += static_cast<char>(0x80 | (point >> 6 * i & 0x3F));
}

Result<std::string> from_utf16(std::string_view file, std::endian order) {
  if (file.size() % 2 != 0) return fail(ErrorCode::Invalid, "the file looks like UTF-16, but ends in mid-character");
  const size_t high = order == std::endian::big ? 0 : 1;
  const auto unit = [&](size_t at) -> char32_t {
    return static_cast<uint8_t>(file[at + high]) << 8 | static_cast<uint8_t>(file[at + 1 - high]);
  };

  std::string text;
  for (size_t at = 0; at < file.size(); at += 2) {
    char32_t point = unit(at);
    if (point >> 10 == 0xD800 >> 10 && at + 2 < file.size() && unit(at + 2) >> 10 == 0xDC00 >> 10) {
      at += 2;
      point = 0x10000 + ((point & 0x3FF) << 10 | (unit(at) & 0x3FF));
    }
    append_code_point(text, point);
  }
  return text;
}

Result<std::string> decode(std::string_view file) {
  if (file.starts_with("\xEF\xBB\xBF")) return std::string(file.substr(3));
  if (file.starts_with("\xFF\xFE")) return from_utf16(file.substr(2), std::endian::little);
  if (file.starts_with("\xFE\xFF")) return from_utf16(file.substr(2), std::endian::big);
  // JSON starts with an ASCII character, so a zero among the first two bytes gives UTF-16 away.
  if (file.size() >= 2 && (file[0] == 0) != (file[1] == 0)) {
    return from_utf16(file, file[0] == 0 ? std::endian::big : std::endian::little);
  }
  return std::string(file);
}

size_t first_malformed_line(std::string_view text) {
  size_t line = 1;
  for (size_t end = text.find('\n'); end != std::string_view::npos && is_utf8(text.substr(0, end)); ++line) {
    text.remove_prefix(end + 1);
    end = text.find('\n');
  }
  return line;
}

}  // namespace

Result<std::string> to_utf8(std::string_view file) {
  if (file.starts_with("glTF")) return fail(ErrorCode::Invalid, "this is a glTF model, not JSON");
  if (file.starts_with("\x1F\x8B") || file.starts_with("PK\x03\x04")) {
    return fail(ErrorCode::Invalid, "this is a compressed file, not JSON; unpack it first");
  }
  std::string text = DW_TRY(decode(file));
  if (is_utf8(text)) return text;
  if (text.contains('\0')) return fail(ErrorCode::Invalid, "this is a binary file, not JSON");
  return fail(ErrorCode::Invalid, "line ", first_malformed_line(text),
              ": the text is not UTF-8; save the file as UTF-8");
}

}  // namespace dw
