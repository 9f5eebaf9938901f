#pragma once

#include "http/listener.h"

namespace dw {

/// A connected TCP socket on its way from one loop to another.
struct LooseSocket {
  int descriptor = -1;
  bool is_v6 = false;
};

/// Nothing if the request is a proper opening handshake.
std::optional<HttpResponse> refuse_upgrade(const HttpRequest& request);

/// Moves the socket to the host's thread, answers the upgrade request there, and connects it to the host.
void accept_web_socket(PeerHost& host, LooseSocket socket, const HttpRequest& upgrade, SocketLimits limits);

}  // namespace dw
