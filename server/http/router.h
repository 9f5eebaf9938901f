#pragma once

#include "http/listener.h"
#include "http/route.h"

namespace dw {

inline constexpr size_t kRequestWorkers = 4;
inline constexpr size_t kMaxWaitingRequests = kMaxHttpConnections;

/// Matches requests to routes, checks who may use them, and runs each on the right thread.
class Router final : public HttpHandler {
 public:
  Router(Site& site, WebSettings settings) : settings_(std::move(settings)), services_{site, settings_, downloads_} {}

  std::expected<size_t, HttpResponse> admit(const HttpRequest& head) override;
  void handle(HttpRequest request, Reply reply) override;
  PeerHost* find_socket_host(const HttpRequest& request) override;

 private:
  WebSettings settings_;
  Downloads downloads_;
  Services services_;
  WorkQueue workers_{kRequestWorkers, kMaxWaitingRequests};
};

}  // namespace dw
