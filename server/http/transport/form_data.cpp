#include "http/transport/form_data.h"

#include <cstring>

#include "http/transport/listener.h"

namespace dw {
namespace {

// --BOUNDARY ⏎ headers ⏎ ⏎ bytes ⏎ --BOUNDARY ⏎ headers ⏎ ⏎ bytes ⏎ --BOUNDARY--

/// Takes what comes before the mark off the front of `text`, and the mark too.
std::optional<std::string_view> take_until(std::string_view& text, std::string_view mark) {
  if (text.empty()) return std::nullopt;
  // Unlike string_view::find(), this takes linear time whatever the bytes are.
  const void* found = ::memmem(text.data(), text.size(), mark.data(), mark.size());
  if (!found) return std::nullopt;
  const std::string_view before(text.data(), static_cast<const char*>(found));
  text.remove_prefix(before.size() + mark.size());
  return before;
}

/// The value after "; name=". Browsers write a quote inside one as %22, and give a backslash no meaning.
std::optional<std::string_view> parameter(std::string_view header, std::string_view name) {
  while (take_until(header, ";")) {
    const std::string key = to_lower(split(take_until(header, "=").value_or(""), ';').back());
    std::string_view value = header.substr(0, header.find_first_of("; \r"));
    if (header.starts_with('"')) {
      header.remove_prefix(1);
      value = take_until(header, "\"").value_or("");
    }
    if (key == name) return value;
  }
  return std::nullopt;
}

Result<NamedFile> read_part(std::string_view part) {
  const std::optional<std::string_view> headers = take_until(part, "\r\n\r\n");
  const auto name = headers && headers->size() <= kMaxHeaderBytes ? parameter(*headers, "filename") : std::nullopt;
  if (!name || name->empty()) return fail(ErrorCode::Invalid, "each part of the form must be a file with a name");
  if (name->size() > kMaxFileNameBytes || !is_printable(*name)) {
    return fail(ErrorCode::Invalid, "the name ", quote(*name), " is not printable UTF-8 of at most ", kMaxFileNameBytes,
                " bytes");
  }
  return NamedFile{*name, as_bytes(part)};
}

}  // namespace

Result<std::vector<NamedFile>> read_form_files(const HttpRequest& request, size_t max_files) {
  const std::string_view type = request.headers.get("content-type");
  const std::string_view boundary = parameter(type, "boundary").value_or("");
  std::string_view rest = request.body;
  if (!to_lower(type).starts_with("multipart/form-data") || boundary.empty() ||
      !take_until(rest, concat("--", boundary))) {
    return fail(ErrorCode::Invalid, "expected files as multipart/form-data");
  }
  std::vector<NamedFile> files;
  while (!rest.starts_with("--")) {
    const std::optional<std::string_view> part = take_until(rest, concat("\r\n--", boundary));
    if (!part) return fail(ErrorCode::Invalid, "the form is cut short");
    if (files.size() == max_files) return fail(ErrorCode::Limit, "import at most ", max_files, " files at a time");
    files.push_back(DW_TRY(read_part(*part)));
  }
  return files;
}

}  // namespace dw
