#pragma once

#include <boost/asio/ip/tcp.hpp>

#include "http/listener.h"

namespace dw {

/// Nothing if the request is a proper opening handshake.
std::optional<HttpResponse> refuse_upgrade(const HttpRequest& request);

/// Moves the socket to the host's thread, answers the upgrade request there, and connects it to the host. The
/// pass is held for as long as it is open.
void accept_web_socket(PeerHost& host, boost::asio::ip::tcp::socket& socket, const HttpRequest& upgrade,
                       SocketLimits limits, const Pass& pass);

}  // namespace dw
