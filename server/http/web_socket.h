#pragma once

#include "http/listener.h"

namespace dw {

/// A connected TCP socket on its way from one loop to another.
struct LooseSocket {
  int descriptor = -1;
  bool is_v6 = false;
};

/// Moves the socket to the host's thread, answers the upgrade request there, and connects it to the host.
void accept_web_socket(PeerHost& host, LooseSocket socket, HttpRequest upgrade, SocketLimits limits);

}  // namespace dw
