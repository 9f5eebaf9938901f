#include "http/arguments.h"

#include <algorithm>

#include "base/decode_text.h"

namespace dw {

Result<json::value> parse_body(const HttpRequest& request, json::storage_ptr storage) {
  // Scripts send files as they were saved.
  const auto parse = [&](const std::string& text) { return parse_json(text, std::move(storage)); };
  return within("the request's body", decode_text(as_bytes(request.body)).and_then(parse));
}

Result<json::object> read_body(const HttpRequest& request, std::initializer_list<std::string_view> required,
                               std::initializer_list<std::string_view> optional, json::storage_ptr storage) {
  if (request.body.empty() && required.size() == 0) return json::object();
  json::value body = DW_TRY(parse_body(request, std::move(storage)));
  json::object* fields = body.if_object();
  if (!fields || !std::ranges::all_of(required, [&](std::string_view key) { return fields->contains(key); })) {
    std::string example;
    for (const std::string_view key : required) example += concat(example.empty() ? "\"" : ", \"", key, "\": …");
    return fail(ErrorCode::Invalid, "expected a body like {", example, '}');
  }
  for (const auto& field : *fields) {
    const std::string_view key = field.key();
    if (std::ranges::contains(required, key) || std::ranges::contains(optional, key)) continue;
    return fail(ErrorCode::Invalid, "the request's body has an unknown key ", quote(key));
  }
  return std::move(*fields);
}

Result<uint64_t> read_whole(const json::object& body, std::string_view key) {
  const auto number = body.at(key).try_to_number<uint64_t>();
  if (!number) return fail(ErrorCode::Invalid, key, ": expected a whole number");
  return *number;
}

Result<uint64_t> read_count(const json::object& body, std::string_view key, uint64_t most) {
  const uint64_t count = read_whole(body, key).value_or(0);
  if (count == 0 || count > most) return fail(ErrorCode::Invalid, key, ": expected a whole number from 1 to ", most);
  return count;
}

Result<std::optional<bool>> read_flag(const json::object& body, std::string_view key) {
  const json::value* given = body.if_contains(key);
  if (!given) return std::nullopt;
  if (!given->is_bool()) return fail(ErrorCode::Invalid, key, ": expected true or false");
  return given->get_bool();
}

Result<std::string> read_line(const json::object& body, std::string_view key, size_t max_bytes) {
  const json::value* given = body.if_contains(key);
  if (!given) return std::string();
  const json::string* text = given->if_string();
  if (!text || text->size() > max_bytes || !is_printable(*text)) {
    return fail(ErrorCode::Invalid, key, ": expected one line of text, of at most ", max_bytes, " bytes");
  }
  return std::string(*text);
}

Result<std::optional<Digest>> read_hash(const json::object& body, std::string_view key) {
  const json::value* given = body.if_contains(key);
  if (!given) return std::nullopt;
  const std::optional<Digest> hash = given->is_string() ? Digest::from_hex(given->get_string()) : std::nullopt;
  if (!hash) return fail(ErrorCode::Invalid, key, ": expected 64 lowercase hexadecimal digits");
  return hash;
}

Result<std::optional<uint64_t>> read_whole(const HttpRequest& request, std::string_view name) {
  const std::optional<std::string> text = request.query(name);
  if (!text) return std::nullopt;
  if (const std::optional<uint64_t> number = parse_whole(*text)) return number;
  return fail(ErrorCode::Invalid, name, ": expected a whole number, not ", quote(*text));
}

}  // namespace dw
