#pragma once

#include "cli/network.h"
#include "content/json.h"
#include "core/hash.h"

namespace dw {

/// A string or a number in an answer, as text. Empty if there is none.
std::string text_at(const json::value& answer, std::string_view pointer);

/// A server's authoring routes, for the commands that use them. Each call waits for its answer.
class Atelier {
 public:
  static Result<Atelier> open(std::string_view url, std::string editor_key);

  /// The answer's JSON. A refusal is ErrorCode::Invalid if the body was at fault, and ErrorCode::Conflict if stale.
  Result<json::value> call(std::string_view method, std::string_view route, std::string body = {}) const;

  /// Sends a self-contained model, and says so, unless the server has it.
  Result<bool> upload(const Digest& hash, ByteView model) const;
  /// Gives the new revision.
  Result<std::string> save(std::string_view base_revision, std::string_view document, std::string_view note) const;

 private:
  Atelier(ServerAddress server, std::string key) : server_(std::move(server)), key_(std::move(key)) {}

  Result<HttpResponse> send(std::string_view method, std::string_view route, std::string body) const;

  ServerAddress server_;
  std::string key_;
};

}  // namespace dw
