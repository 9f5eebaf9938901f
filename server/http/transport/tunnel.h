#pragma once

#include <boost/asio/ip/tcp.hpp>

#include "http/transport/listener.h"

namespace dw {

/// Sends a request's head, and `early`, which came after it, to another server, and then passes bytes both ways until
/// either end closes. The passes are held for that long.
void open_tunnel(EventLoop& loop, boost::asio::ip::tcp::socket client, const HttpRequest& head, std::string_view early,
                 Relayed target, Millis idle_timeout_ms, std::vector<Pass> passes);

}  // namespace dw
