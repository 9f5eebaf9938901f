#pragma once

#include "assets/asset.h"
#include "cli/remote/network.h"
#include "core/hash.h"
#include "reflect/json.h"

namespace dw {

/// A string or a number in an answer, as text. Empty if there is none.
std::string text_at(const json::value& answer, std::string_view pointer);

/// A server's authoring routes, for the commands that use them. Each call waits for its answer.
class AuthoringClient {
 public:
  static Result<AuthoringClient> open(std::string_view url, std::string editor_key);

  /// The answer's JSON. A refusal is ErrorCode::Invalid if the body was at fault, and ErrorCode::Conflict if stale.
  /// No answer at all is ErrorCode::Ambiguous.
  Result<json::value> call(std::string_view method, std::string_view route, std::string body = {}) const;

  Result<bool> has_asset(const Digest& hash) const;
  /// Sends a self-contained asset, and says so, unless the server has it. `file` is its path in a world's folder.
  Result<bool> upload(const AssetRef& asset, ByteView bytes, std::string_view file) const;
  Result<Bytes> download(const Digest& hash) const;

 private:
  AuthoringClient(ServerAddress server, std::string key) : server_(std::move(server)), key_(std::move(key)) {}

  Error refusal_in(const HttpResponse& response) const;
  Result<HttpResponse> send(std::string_view method, std::string_view route, std::string body) const;

  ServerAddress server_;
  std::string key_;
};

}  // namespace dw
