#pragma once

#include <algorithm>
#include <utility>

#include "client/connection/client_host.h"
#include "core/error.h"
#include "core/hash.h"
#include "core/random.h"
#include "core/time.h"

namespace dw {

/// Waits that grow after each failure, spread out so that a roomful of clients does not return at once.
class Backoff {
 public:
  static constexpr Millis kFirstMs = 250;
  /// At 2, some players would be away for a second longer when a server dies.
  static constexpr double kGrowth = 1.5;
  static constexpr Millis kLongestMs = 4000;

  Millis next(Random& random) {
    const Millis wait = std::exchange(ceiling_, std::min(ceiling_ * kGrowth, kLongestMs));
    return wait * random.between(0.5F, 1);
  }

  void reset() { ceiling_ = kFirstMs; }

 private:
  Millis ceiling_ = kFirstMs;
};

/// Numbers the HTTP requests of one client.
class Requests {
 public:
  explicit Requests(ClientHost& host) : host_(host) {}

  RequestId start(HttpMethod method, std::string_view path) {
    const RequestId id{++count_};
    host_.request(id, method, path);
    return id;
  }

 private:
  ClientHost& host_;
  uint32_t count_ = 0;
};

struct Response {
  RequestId id{};
  /// Zero when none arrived.
  int status = 0;
  ByteView body;

  /// The server's own message for a failure. One that may pass is ErrorCode::Unavailable.
  Result<> check() const;
  /// By the server's own word. A proxy says the same of a server that is restarting.
  bool is_not_found() const { return text_at("/error/code") == "not_found"; }
  /// A text member of a JSON body, such as "/token"; empty when there is none.
  std::string text_at(std::string_view pointer) const;
};

/// What an answer with this status usually means when it is not Darkwind's, and what to do about it.
std::string explain_foreign_answer(int status);

/// Where a room's HTTP routes start.
inline std::string room_path(std::string_view room) { return concat("/api/rooms/", room); }
inline std::string head_manifest_path(std::string_view room) { return room_path(room) + "/content/manifest"; }
inline std::string manifest_path(std::string_view room, const Digest& document) {
  return concat(room_path(room), "/revisions/", document.hex(), "/content");
}
inline std::string scripts_path(std::string_view room, const Digest& document) {
  return manifest_path(room, document) + "?scripts";
}
inline std::string avatar_path(const Digest& file) { return concat("/api/avatars/", file.hex()); }
inline std::string part_path(const Digest& hash) { return concat("/api/content/", hash.hex()); }

}  // namespace dw
