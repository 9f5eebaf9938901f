#include "cli/atelier.h"

#include "client/requests.h"

namespace dw {

std::string text_at(const json::value& answer, std::string_view pointer) {
  boost::system::error_code absent;
  const json::value* found = answer.find_pointer(pointer, absent);
  if (!found || found->is_null()) return {};
  return found->is_string() ? std::string(found->get_string()) : canonical_json(*found);
}

Result<Atelier> Atelier::open(std::string_view url, std::string editor_key) {
  if (!is_printable(editor_key)) return fail(ErrorCode::Invalid, "--editor-key: expected printable text");
  return Atelier(DW_TRY(resolve_server(url)), std::move(editor_key));
}

Result<json::value> Atelier::call(std::string_view method, std::string_view route, std::string body) const {
  const HttpResponse response = DW_TRY(send(method, route, std::move(body)));
  Result<json::value> answer = parse_json(response.text());
  if (answer && response.status == 200) return answer;
  const std::string message = answer ? text_at(*answer, "/error/message") : "";
  if (message.empty()) {
    const std::string_view location = response.headers.get("location");
    return fail(ErrorCode::Unavailable, server_.authority, server_.root, ": ", explain_foreign_answer(response.status),
                location.empty() ? "" : concat(": ", quote(location)));
  }
  if (response.status == 409) return fail(ErrorCode::Conflict, message);
  return fail(response.status == 422 ? ErrorCode::Invalid : ErrorCode::Unavailable, message);
}

Result<bool> Atelier::upload(const Digest& hash, ByteView model) const {
  const std::string route = concat("assets/", hash.hex());
  if (DW_TRY(send("HEAD", route, {})).status == 200) return false;
  std::ignore = DW_TRY(call("PUT", route, std::string(as_text(model))));
  return true;
}

Result<std::string> Atelier::save(std::string_view base_revision, std::string_view document,
                                  std::string_view note) const {
  std::string body = concat(R"({"baseRevision":)", base_revision, R"(,"note":)", canonical_json(json::string(note)),
                            R"(,"document":)", document, '}');
  return text_at(DW_TRY(call("PUT", "draft", std::move(body))), "/revision");
}

Result<HttpResponse> Atelier::send(std::string_view method, std::string_view route, std::string body) const {
  return fetch(
      server_,
      {std::string(method), concat("/api/authoring/", route), {{"authorization", "Bearer " + key_}}, std::move(body)});
}

}  // namespace dw
