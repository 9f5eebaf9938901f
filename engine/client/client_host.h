#pragma once

#include <string>

#include "core/bytes.h"

namespace dw {

enum class RequestId : uint32_t {};
enum class HttpMethod { Get, Post };

/// What a client asks of the network. Paths are relative to the server's origin. No method may call back into the
/// client before it returns.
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
  /// Keep this token for the player's next visit.
  virtual void remember_token(std::string_view token) = 0;
};

}  // namespace dw
