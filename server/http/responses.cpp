#include "http/responses.h"

#include "reflect/json.h"
#include "storage/sql/directory.h"

namespace dw {
namespace {

int status_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::NotFound:
      return 404;
    case ErrorCode::Forbidden:
      return 403;
    case ErrorCode::Conflict:
      return 409;
    case ErrorCode::Invalid:
    case ErrorCode::Incompatible:
    case ErrorCode::Limit:
      return 422;
    case ErrorCode::Corrupt:
      return 500;
    case ErrorCode::Unavailable:
    case ErrorCode::Ambiguous:
      return 503;
  }
  std::unreachable();
}

std::string_view code_of(int status) {
  static const std::map<int, std::string_view> codes = {
      {400, "bad_request"},        {401, "unauthorized"},      {403, "foreign_origin"}, {404, "not_found"},
      {405, "method_not_allowed"}, {409, "conflict"},          {413, "too_large"},      {422, "invalid"},
      {426, "upgrade_required"},   {431, "headers_too_large"}, {500, "corrupt"},        {503, "unavailable"},
      {507, "archive_full"},       {429, "too_many"},          {416, "bad_range"},
  };
  return codes.at(status);
}

HttpResponse refusal(int status, std::string_view code, std::string_view message, const Fault* fault = nullptr) {
  json::object error{{"code", code}, {"message", as_utf8(message)}};
  if (fault) {
    json::array& path = error["path"].emplace_array();
    for (const auto& step : fault->path) std::visit([&](const auto& key) { path.emplace_back(key); }, step);
  }
  HttpResponse response = json_response(json::object{{"error", std::move(error)}});
  response.status = status;
  return response;
}

}  // namespace

std::string as_utf8(std::string_view text) {
  std::string safe(text);
  if (!is_utf8(safe)) std::ranges::replace_if(safe, [](uint8_t byte) { return byte >= 0x80; }, '?');
  return safe;
}

HttpResponse text_response(std::string_view type, std::string_view text) {
  return {200, {{"content-type", std::string(type)}, {"cache-control", "no-store"}}, share(to_bytes(as_bytes(text)))};
}

HttpResponse json_response(const json::value& value) {
  return text_response("application/json", canonical_json(value));
}

HttpResponse document_response(const json::object& members, std::string_view document) {
  std::string text = canonical_json(members);
  text.pop_back();
  return text_response("application/json", concat(text, R"(,"document":)", document, '}'));
}

HttpResponse error_response(int status, std::string_view message) { return refusal(status, code_of(status), message); }

HttpResponse foreign_host(std::string_view message) { return refusal(403, "foreign_host", message); }

HttpResponse account_required() { return refusal(403, "account_required", kAccountRequired); }

HttpResponse too_many(std::string_view message) {
  return with_header(error_response(429, message), "retry-after", "5");
}

HttpResponse with_header(HttpResponse response, std::string_view name, std::string_view value) {
  response.headers.add(name, value);
  return response;
}

HttpResponse error_response(const Error& error) {
  const int status = status_of(error.code);
  return refusal(status, error.code == ErrorCode::Forbidden ? "forbidden" : code_of(status), error.message,
                 error.fault.get());
}

}  // namespace dw
