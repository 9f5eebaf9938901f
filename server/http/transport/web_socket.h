#pragma once

#include <boost/asio/ip/tcp.hpp>

#include "http/transport/listener.h"

namespace dw {

/// Nothing if the request is a proper opening handshake.
std::optional<HttpResponse> refuse_upgrade(const HttpRequest& request);

/// The answer to one that is. Each of `more_headers` ends its line.
std::string opening_handshake(const HttpRequest& upgrade, std::string_view more_headers = {});

/// Moves the socket to the host's thread, answers the upgrade request there, and connects it to the host. The
/// passes are held for as long as it is open.
void accept_web_socket(PeerHost& host, boost::asio::ip::tcp::socket& socket, const HttpRequest& upgrade,
                       const SocketLimits& limits, std::vector<Pass> passes);

/// Opens it only to close it with CloseCode::TryLater, since a browser tells its page no other reason.
void turn_web_socket_away(EventLoop& loop, boost::asio::ip::tcp::socket& socket, const HttpRequest& upgrade,
                          std::string_view reason, Pass pass);

}  // namespace dw
