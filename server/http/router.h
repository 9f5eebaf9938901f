#pragma once

#include "http/listener.h"
#include "http/route.h"

namespace dw {

inline constexpr size_t kRequestWorkers = 4;
inline constexpr size_t kMaxWaitingRequests = kMaxHttpConnections;

inline constexpr size_t kImportWorkers = 2;
/// Each holds its upload in memory.
inline constexpr size_t kMaxWaitingImports = 32;

struct RouteName {
  std::string_view method;
  /// With ":room", ":hash" and ":revision" for what varies.
  std::string_view path;
};

std::vector<RouteName> list_routes();

/// Matches requests to routes, checks who may use them, and runs each on the right thread.
class Router final : public HttpHandler {
 public:
  Router(Site& site, WebSettings settings) : settings_(std::move(settings)), services_{site, settings_, downloads_} {}

  std::expected<size_t, HttpResponse> admit(const HttpRequest& head) override;
  void handle(HttpRequest request, Reply reply) override;
  void find_socket_host(const HttpRequest& request, std::function<void(PeerHost*)> found) override;

 private:
  /// Calls `next` at once, or on a worker if the room must be woken first.
  void with_room_awake(const std::string& room, const std::function<void()>& next);
  void run(const Handler& handler, Call call, const Reply& reply);

  WebSettings settings_;
  Downloads downloads_;
  Services services_;
  WorkQueue importers_{kImportWorkers, kMaxWaitingImports};
  WorkQueue workers_{kRequestWorkers, kMaxWaitingRequests};
};

}  // namespace dw
