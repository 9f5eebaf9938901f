#pragma once

#include <string>

#include "content/content.h"
#include "core/bytes.h"
#include "presentation/records.h"

namespace dw {

enum class RequestId : uint32_t {};
enum class HttpMethod { Get, Post };

/// What a client asks of the network. Paths are from the site's root. To those of the room, the host adds what lets
/// the player in: an invitation, and tokens. No method may call back into the client before it returns.
class ClientHost {
 public:
  virtual ~ClientHost() = default;

  /// Answer with Client::socket_opened(), or Client::socket_closed() if it fails.
  virtual void open_socket(std::string_view path) = 0;
  /// One binary message. The bytes are only valid during the call.
  virtual void send(ByteView message) = 0;
  /// Report no further event of this socket.
  virtual void close_socket() = 0;
  /// Answer with Client::finish_request(); a request that got no response has status 0. A POST has no body.
  virtual void request(RequestId id, HttpMethod method, std::string_view path) = 0;
  /// Keep this token, for requests and for the player's next visit to the site with this id.
  virtual void remember_token(std::string_view token, std::string_view site) = 0;
};

/// What a client asks of whatever shows it. A bot has none. No method may call back into the client before it returns.
class ClientView {
 public:
  virtual ~ClientView() = default;

  /// Gets a scene ready beside the one shown, replacing any staged before. Unless this fails, Client::finish_staging()
  /// must follow.
  virtual Result<> stage(Generation generation, std::shared_ptr<const Content> content, std::string_view place) = 0;
  virtual void discard_staged() = 0;
  virtual void activate(Generation generation) = 0;
  virtual void present(const Record& record, Millis now) = 0;
  /// The hashes of what it would fetch to show a place.
  virtual std::vector<Digest> files_for(const Content&, const Place&) { return {}; }
  /// As Presenter's.
  virtual std::optional<float> reach_in(const Environment&) const { return std::nullopt; }
  virtual size_t max_avatars() const { return 0; }
  virtual void show_burst(std::string_view /*style*/, Vec3 /*position*/, Millis /*now*/) {}
  virtual std::optional<Millis> travelers_shown_at(Millis /*now*/) { return std::nullopt; }
};

}  // namespace dw
