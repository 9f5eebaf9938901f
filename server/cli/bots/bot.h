#pragma once

#include "base/byte_cache.h"
#include "cli/bots/bot_voice.h"
#include "client/client.h"
#include "core/random.h"

namespace dw {

inline constexpr size_t kBotDownloadCacheBytes = size_t{256} << 20;

/// What the bots of one thread share, as tabs of one browser would.
class BotCommons {
 public:
  /// `invitation` may be empty.
  BotCommons(EventLoop& loop, ServerAddress server, std::string invitation)
      : loop_(loop), server_(std::move(server)), invitation_(std::move(invitation)) {}

  ContentCache& cache() { return cache_; }
  std::unique_ptr<ClientSocket> open_socket(std::string_view path, SocketEvents events);
  /// A GET joins an equal one that is under way, and an answer that can never change is kept.
  void request(HttpMethod method, std::string_view path, const std::string& token, Done<HttpResponse> done);

  /// Places and models that came from the server.
  uint64_t parts_downloaded() const { return parts_downloaded_; }
  /// The times that a bot asked for one which was kept, and which a client on its own would have downloaded again.
  uint64_t parts_recalled() const { return parts_recalled_; }

 private:
  EventLoop& loop_;
  ServerAddress server_;
  std::string invitation_;
  ContentCache cache_;
  std::map<std::string, std::vector<Done<HttpResponse>>> downloads_;
  /// By the hash of the path.
  ByteCache<HttpResponse> kept_{kBotDownloadCacheBytes};
  uint64_t parts_downloaded_ = 0;
  uint64_t parts_recalled_ = 0;
};

struct BotReport {
  ClientStatus status;
  /// Since it first joined; nothing if it never did.
  std::optional<Millis> joined_for;
  /// WebSocket payload in that time, of the game and of voices.
  uint64_t bytes_down = 0;
  uint64_t voice_bytes_down = 0;
  uint32_t reconnections = 0;
  /// The most by which two of its advances were more than Bot::kAdvanceMs apart.
  Millis longest_lag = 0;
  /// Once it has left: the server still had it then, which a bot that lags cannot tell otherwise.
  bool was_present = false;
};

/// A real client without a renderer, which walks and turns at random.
class Bot final : private ClientHost {
 public:
  /// Between its advances, when it is on time.
  static constexpr Millis kAdvanceMs = kInputsPerPacket * kTickMs;
  /// Between its turns.
  static constexpr float kShortestLegMs = 500;
  static constexpr float kLongestLegMs = 2500;
  /// Between a busy one's tries at whatever it is offered.
  static constexpr float kShortestRestMs = 2500;
  static constexpr float kLongestRestMs = 7500;

  /// `after_message` is called after each that it has read, and may advance it.
  Bot(BotCommons& commons, const ClientSettings& settings, std::function<void()> after_message);

  void advance(Millis now);
  /// From now on it also uses whatever it is offered, about once in five seconds.
  void keep_busy(Millis now);
  Client& client() { return client_; }
  BotVoice& voice() { return voice_; }
  /// Of the sockets that it has now.
  void set_reading(bool reading);
  /// It plays no more, and asks the server whether it was still there.
  void leave(Millis now);
  bool is_leaving() const { return is_leaving_; }
  BotReport report(Millis now) const;

 private:
  void open_socket(std::string_view path) override;
  void send(ByteView message) override;
  void close_socket() override;
  void request(RequestId id, HttpMethod method, std::string_view path) override;
  void remember_token(std::string_view token, std::string_view) override { token_ = token; }

  void steer(Millis now);
  void use_something(Millis now);
  void hear_close(CloseCode code, std::string_view reason);

  BotCommons& commons_;
  std::function<void()> after_message_;
  Random random_;
  std::unique_ptr<ClientSocket> socket_;
  Client client_;
  BotVoice voice_;
  std::optional<Millis> advanced_at_;
  Millis longest_lag_ = 0;
  Millis turn_at_ = 0;
  std::optional<Millis> use_at_;
  std::optional<Millis> joined_at_;
  uint64_t bytes_down_ = 0;
  uint32_t reconnections_ = 0;
  std::string token_;
  /// As it was when it left.
  std::optional<BotReport> last_report_;
  bool is_leaving_ = false;
};

}  // namespace dw
