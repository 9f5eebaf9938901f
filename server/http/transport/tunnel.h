#pragma once

#include "http/transport/connection.h"

namespace dw {

/// What each end's socket holds for as long as it is open.
struct TunnelPasses {
  std::vector<Pass> client;
  /// Null for a client that is not counted.
  Pass address;
  Pass server;
};

/// Sends a request's head, and `early`, which came after it, to another server, and then passes bytes both ways until
/// either end closes. A room's WebSocket that the other server admits goes on over a trunk instead.
void open_tunnel(std::shared_ptr<Service> service, boost::asio::ip::tcp::socket client, HttpRequest head,
                 std::string_view early, Relayed target, TunnelPasses passes);

}  // namespace dw
