#include "import/gltf/reading/uri.h"

#include <algorithm>

namespace dw::gltf {
namespace {

int base64_digit(char letter) {
  if (letter >= 'A' && letter <= 'Z') return letter - 'A';
  if (letter >= 'a' && letter <= 'z') return letter - 'a' + 26;
  if (letter >= '0' && letter <= '9') return letter - '0' + 52;
  return letter == '+' ? 62 : letter == '/' ? 63 : -1;
}

Result<Bytes> decode_base64(std::string_view text) {
  Bytes bytes;
  bytes.reserve(text.size() / 4 * 3);
  uint32_t bits = 0;
  int bit_count = 0;
  for (const char letter : text.substr(0, text.find_last_not_of("= \r\n") + 1)) {
    if (letter == ' ' || letter == '\r' || letter == '\n') continue;
    const int digit = base64_digit(letter);
    if (digit < 0) return fail(ErrorCode::Invalid, "the data URI is not valid base64");
    bits = bits << 6 | digit;
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes.push_back(static_cast<uint8_t>(bits >> bit_count));
  }
  return bytes;
}

}  // namespace

Result<std::filesystem::path> to_relative_path(std::string name) {
  const std::string quoted = quote(name);
  std::ranges::replace(name, '\\', '/');  // Some exporters on Windows write these.
  const bool has_scheme = name.find(':') < name.find('/');
  if (has_scheme || name.starts_with('/') || name.contains('\0')) {
    return fail(ErrorCode::Invalid, quoted, " is a URL or an absolute path; put the file beside the model");
  }
  return std::filesystem::path(name).lexically_normal();
}

Result<Bytes> decode_data_uri(std::string_view uri) {
  const size_t comma = uri.find(',');
  if (comma == std::string_view::npos) return fail(ErrorCode::Invalid, "the data URI has no data");
  const std::string data = percent_decode(uri.substr(comma + 1));
  if (uri.substr(0, comma).ends_with(";base64")) return decode_base64(data);
  return to_bytes(as_bytes(data));
}

}  // namespace dw::gltf
