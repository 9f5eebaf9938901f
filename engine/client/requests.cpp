#include "client/requests.h"

#include "content/json.h"

namespace dw {

Result<> Response::check() const {
  if (status == 200) return {};
  if (status == 0) return fail(ErrorCode::Unavailable, "the server cannot be reached");
  const bool may_pass = status >= 500 || status == 408 || status == 429;
  const std::string message = text_at("/error/message");
  return fail(may_pass ? ErrorCode::Unavailable : ErrorCode::NotFound,
              message.empty() ? concat("the server answered with status ", status) : message);
}

std::string Response::text_at(std::string_view pointer) const {
  const Result<json::value> parsed = parse_json(as_text(body));
  boost::system::error_code error;
  const json::value* value = parsed ? parsed->find_pointer(pointer, error) : nullptr;
  return value && value->is_string() ? std::string(value->get_string()) : std::string();
}

}  // namespace dw
