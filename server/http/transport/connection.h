#pragma once

#include <boost/asio/ip/tcp.hpp>

#include "http/transport/inbound_trunks.h"
#include "http/transport/outbound_trunks.h"

namespace dw {

/// What a listener's connections share.
struct Service {
  // The names in `states`.
  static inline const std::string kOpen = "open";
  static inline const std::string kBusy = "busy";
  static inline const std::string kRefused = "refused";
  static inline const std::string kFile = "file";
  static inline const std::string kWebSocket = "web socket";

  EventLoop& loop;
  HttpHandler& handler;
  ListenerSettings settings;
  Tally states{};
  Tally addresses{};
  InboundTrunks inbound_trunks{};
  OutboundTrunks outbound_trunks{};
  // So that a trouble which every request has is logged only now and then.
  Allowance proxy_warnings{};
  Allowance crowd_warnings{};
};

/// Reads requests from a socket and answers them, until it ends, becomes a WebSocket or is relayed.
void serve_connection(boost::asio::ip::tcp::socket socket, std::shared_ptr<Service> service);

}  // namespace dw
