#pragma once

#include <boost/asio/ip/tcp.hpp>

#include "http/transport/listener.h"

namespace dw {

/// The trunks by which this server's players reach other servers' rooms: one to each of their threads. Only for the
/// listener's thread.
class OutboundTrunks {
 public:
  /// Gives what stands for the room here, after the other server has answered a request with `trunk_header`. The
  /// socket becomes a trunk, unless there is one to that thread already. Null if it cannot.
  std::shared_ptr<PeerHost> join(const Relayed& target, std::string_view trunk_header,
                                 boost::asio::ip::tcp::socket& socket, std::vector<Pass> socket_passes);

 private:
  class Line;

  /// By the other server's id, and its thread's number.
  std::map<std::string, std::weak_ptr<Line>> lines_;
};

}  // namespace dw
