#include "client/connection/requests.h"

#include "reflect/json.h"

namespace dw {
namespace {

std::string_view usual_cause(int status) {
  if (status < 300) return "It is another site, or a sign-in page; check the address and its path";
  if (status < 400)
    return "It redirects, most often to https:// or to a sign-in page; use the address that it leads to";
  switch (status) {
    case 400:
      return "It may take only https://; check the address";
    case 401:
    case 403:
    case 407:
      return "It wants a sign-in of its own, or blocks the request; let Darkwind's routes through it";
    case 404:
    case 405:
      return "It has no route to Darkwind here; check the address and its path, and that the server is running";
    case 413:
      return "It limits the size of requests; raise that to 128 MiB (client_max_body_size, in nginx)";
    case 429:
      return "It limits the rate of requests; wait, or raise that limit";
    case 408:
    case 504:
    case 524:
      return "It gave up waiting for Darkwind; try again, or raise its time-outs";
    default:
      return status >= 500
                 ? "It cannot reach Darkwind; check that the server is running, on the port that the proxy uses"
                 : "Its log should say why";
  }
}

}  // namespace

std::string explain_foreign_answer(int status) {
  return concat("a proxy or another server answered in Darkwind's place, with status ", status, ". ",
                usual_cause(status));
}

Result<> Response::check() const {
  if (status == 200) return {};
  if (status == 0) return fail(ErrorCode::Unavailable, "the server cannot be reached");
  const std::string message = text_at("/error/message");
  if (message.empty()) return fail(ErrorCode::Unavailable, explain_foreign_answer(status));
  return fail(status >= 500 || status == 429 ? ErrorCode::Unavailable : ErrorCode::NotFound, message);
}

std::string Response::text_at(std::string_view pointer) const {
  const Result<json::value> parsed = parse_json(as_text(body));
  boost::system::error_code error;
  const json::value* value = parsed ? parsed->find_pointer(pointer, error) : nullptr;
  return value && value->is_string() ? std::string(value->get_string()) : std::string();
}

}  // namespace dw
