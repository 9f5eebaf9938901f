#pragma once

#include "assets/asset.h"
#include "cli/remote/network.h"
#include "core/hash.h"
#include "reflect/json.h"

namespace dw {

/// A string or a number in an answer, as text. Empty if there is none.
std::string text_at(const json::value& answer, std::string_view pointer);

/// How a command is told of a world on a server.
struct RemoteWorld {
  std::string url;
  std::string editor_key;
  /// Empty for the one that the URL's query names, or else the site's first.
  std::string world_id;
};

/// One world's authoring routes, for the commands that use them. Each call waits for its answer.
class AuthoringClient {
 public:
  static Result<AuthoringClient> open(const RemoteWorld& remote);

  /// The answer's JSON. A refusal is ErrorCode::Invalid if the body was at fault, and ErrorCode::Conflict if stale.
  /// No answer at all is ErrorCode::Ambiguous.
  Result<json::value> call(std::string_view method, std::string_view route, std::string body = {}) const;

  Result<bool> has_asset(const Digest& hash) const;
  /// Sends a self-contained asset, and says so, unless the server has it. `file` is its path in a world's folder.
  Result<bool> upload(const AssetRef& asset, ByteView bytes, std::string_view file) const;
  Result<json::value> facts_of(const AssetRef& asset) const;
  Result<Bytes> download(const Digest& hash) const;

 private:
  AuthoringClient(ServerAddress server, std::string key, std::string prefix)
      : server_(std::move(server)), key_(std::move(key)), prefix_(std::move(prefix)) {}

  Error refusal_in(const HttpResponse& response) const;
  Result<HttpResponse> send(std::string_view method, std::string_view route, std::string body) const;

  ServerAddress server_;
  std::string key_;
  /// Of each route.
  std::string prefix_;
};

}  // namespace dw
