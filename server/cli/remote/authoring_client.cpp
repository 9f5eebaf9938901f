#include "cli/remote/authoring_client.h"

#include "client/connection/requests.h"
#include "http/transport/url.h"

namespace dw {

std::string text_at(const json::value& answer, std::string_view pointer) {
  boost::system::error_code absent;
  const json::value* found = answer.find_pointer(pointer, absent);
  if (!found || found->is_null()) return {};
  return found->is_string() ? std::string(found->get_string()) : canonical_json(*found);
}

Result<AuthoringClient> AuthoringClient::open(const RemoteWorld& remote) {
  if (!is_printable(remote.editor_key)) return fail(ErrorCode::Invalid, "--editor-key: expected printable text");
  const ServerAddress server = DW_TRY(resolve_server(remote.url));
  const HttpRequest link{.target = "?" + DW_TRY(parse_site_url(remote.url)).query};
  const std::string world = remote.world_id.empty() ? link.query("world").value_or("") : remote.world_id;
  return AuthoringClient(server, remote.editor_key,
                         concat("/api/authoring/", world.empty() ? "" : concat("worlds/", percent_encode(world), '/')));
}

Result<json::value> AuthoringClient::call(std::string_view method, std::string_view route, std::string body) const {
  const HttpResponse response = DW_TRY(send(method, route, std::move(body)));
  Result<json::value> answer = parse_json(response.text());
  if (answer && response.status == 200) return answer;
  return std::unexpected(refusal_in(response));
}

Result<bool> AuthoringClient::has_asset(const Digest& hash) const {
  return DW_TRY(send("HEAD", "assets/" + hash.hex(), {})).status == 200;
}

Result<bool> AuthoringClient::upload(const AssetRef& asset, ByteView bytes, std::string_view file) const {
  if (DW_TRY(has_asset(asset.hash))) return false;
  std::ignore = DW_TRY(call(
      "PUT", concat("assets/", asset.hash.hex(), "?kind=", type_of(asset.kind).name, "&file=", percent_encode(file)),
      std::string(as_text(bytes))));
  return true;
}

Result<json::value> AuthoringClient::facts_of(const AssetRef& asset) const {
  return call("GET", concat("assets/", asset.hash.hex(), "/facts?kind=", type_of(asset.kind).name));
}

Result<Bytes> AuthoringClient::download(const Digest& hash) const {
  const HttpResponse response = DW_TRY(send("GET", "assets/" + hash.hex(), {}));
  if (response.status != 200) return std::unexpected(refusal_in(response));
  if (sha256(response.text()) != hash) return fail(ErrorCode::Unavailable, "its download is damaged");
  return to_bytes(as_bytes(response.text()));
}

Error AuthoringClient::refusal_in(const HttpResponse& response) const {
  const std::string message = text_at(parse_json(response.text()).value_or(nullptr), "/error/message");
  if (message.empty()) {
    const std::string_view location = response.headers.get("location");
    return {ErrorCode::Unavailable,
            concat(server_.authority, server_.root, ": ", explain_foreign_answer(response.status),
                   location.empty() ? "" : concat(": ", quote(location)))};
  }
  if (response.status == 409) return {ErrorCode::Conflict, message};
  return {response.status == 422 ? ErrorCode::Invalid : ErrorCode::Unavailable, message};
}

Result<HttpResponse> AuthoringClient::send(std::string_view method, std::string_view route, std::string body) const {
  HttpRequest request{
      std::string(method), concat(prefix_, route), {{"authorization", "Bearer " + key_}}, std::move(body)};
  return fetch(server_, std::move(request)).transform_error([](const Error& lost) {
    return Error{ErrorCode::Ambiguous, lost.message};
  });
}

}  // namespace dw
