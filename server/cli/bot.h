#pragma once

#include "cli/network.h"
#include "client/client.h"
#include "core/random.h"

namespace dw {

/// What the bots of one process share, as tabs of one browser would.
class BotCommons {
 public:
  BotCommons(EventLoop& loop, ServerAddress server) : loop_(loop), server_(std::move(server)) {}

  ContentCache& cache() { return cache_; }
  std::unique_ptr<ClientSocket> open_socket(std::string_view path, SocketEvents events);
  /// A GET joins an equal one that is under way.
  void request(HttpMethod method, std::string_view path, Done<HttpResponse> done);

 private:
  EventLoop& loop_;
  ServerAddress server_;
  ContentCache cache_;
  std::map<std::string, std::vector<Done<HttpResponse>>> downloads_;
};

struct BotReport {
  ClientStatus status;
  /// Since it first joined; nothing if it never did.
  std::optional<Millis> joined_for;
  /// WebSocket payload in that time.
  uint64_t bytes_down = 0;
};

/// A real client without a renderer, which walks and turns at random.
class Bot final : private ClientHost {
 public:
  Bot(BotCommons& commons, ClientSettings settings);

  void advance(Millis now);
  BotReport report(Millis now) const;

 private:
  void open_socket(std::string_view path) override;
  void send(ByteView message) override;
  void close_socket() override;
  void request(RequestId id, HttpMethod method, std::string_view path) override;
  void remember_token(std::string_view) override {}

  void steer(Millis now);

  BotCommons& commons_;
  Random random_;
  std::unique_ptr<ClientSocket> socket_;
  Client client_;
  Millis turn_at_ = 0;
  std::optional<Millis> joined_at_;
  uint64_t bytes_down_ = 0;
};

}  // namespace dw
