#pragma once

#include <functional>

#include "core/error.h"
#include "http/transport/message.h"

namespace boost::json {
class object;  // NOLINT(readability-identifier-naming)
class value;   // NOLINT(readability-identifier-naming)
}  // namespace boost::json

namespace dw {

inline constexpr std::string_view kBinary = "application/octet-stream";

/// Sends the answer to a request. Call it once, from any thread.
using Reply = std::function<void(HttpResponse)>;

/// A message may repeat bytes from a request or a file name, and JSON must be UTF-8.
std::string as_utf8(std::string_view text);

/// Nothing but a download may be cached.
HttpResponse text_response(std::string_view type, std::string_view text);
HttpResponse json_response(const boost::json::value& value);
/// Some members, and a `document` that stays the bytes that were hashed.
HttpResponse document_response(const boost::json::object& members, std::string_view document);

/// {"error": {"code", "message"}}, with the code that goes with the status.
HttpResponse error_response(int status, std::string_view message);
HttpResponse error_response(const Error& error);
/// 403, for the name by which the server was asked for.
HttpResponse foreign_host(std::string_view message);
/// 403, for a guest where it takes an account.
HttpResponse account_required();
/// 429.
HttpResponse too_many(std::string_view message);

HttpResponse with_header(HttpResponse response, std::string_view name, std::string_view value);

/// Answers with what `render` makes of a value, or with the error.
template <class Value, class Render = std::identity>
std::function<void(Result<Value>)> replying(Reply reply, Render render = {}) {
  return [reply = std::move(reply), render](const Result<Value>& result) {
    reply(result ? render(*result) : error_response(result.error()));
  };
}

}  // namespace dw
