#pragma once

#include <mutex>

#include <boost/asio/ip/tcp.hpp>

#include "http/transport/listener.h"

namespace dw {

/// The trunks by which other servers' players reach this one's rooms.
class InboundTrunks {
 public:
  /// Opens one to the host's thread, for a relayed request that has been admitted to it. The passes are held for as
  /// long as it is open.
  void accept(PeerHost& host, boost::asio::ip::tcp::socket& socket, const HttpRequest& upgrade,
              std::vector<Pass> passes);

  /// What has been given a number. Any thread may use it.
  class Directory {
   public:
    /// Of its thread, and its own.
    std::pair<size_t, size_t> numbers_of(PeerHost& host);
    /// Null if there is none.
    PeerHost* find(uint64_t number) const;

   private:
    mutable std::mutex mutex_;
    /// Both last as long as the server does.
    std::vector<EventLoop*> loops_;
    std::vector<PeerHost*> hosts_;
  };

 private:
  std::shared_ptr<Directory> directory_ = std::make_shared<Directory>();
};

}  // namespace dw
