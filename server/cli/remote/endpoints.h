#pragma once

#include <boost/asio/ip/tcp.hpp>

#include "cli/remote/network.h"

namespace dw {

inline std::vector<boost::asio::ip::tcp::endpoint> endpoints_of(const ServerAddress& server) {
  std::vector<boost::asio::ip::tcp::endpoint> endpoints;
  endpoints.reserve(server.addresses.size());
  for (const std::string& address : server.addresses)
    endpoints.emplace_back(boost::asio::ip::make_address(address), server.port);
  return endpoints;
}

}  // namespace dw
