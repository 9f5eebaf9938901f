#pragma once

#include "base/byte_cache.h"
#include "cli/bots/bot_voice.h"
#include "client/client.h"
#include "core/random.h"

namespace dw {

inline constexpr size_t kBotDownloadCacheBytes = size_t{256} << 20;

/// What the bots of one process share, as tabs of one browser would.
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
  /// Once it has left: the server still had it then, which a bot that lags cannot tell otherwise.
  bool was_present = false;
};

/// A real client without a renderer, which walks and turns at random.
class Bot final : private ClientHost {
 public:
  Bot(BotCommons& commons, const ClientSettings& settings);

  void advance(Millis now);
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
  void hear_close(CloseCode code, std::string_view reason);

  BotCommons& commons_;
  Random random_;
  std::unique_ptr<ClientSocket> socket_;
  Client client_;
  BotVoice voice_;
  Millis turn_at_ = 0;
  std::optional<Millis> joined_at_;
  uint64_t bytes_down_ = 0;
  uint32_t reconnections_ = 0;
  std::string token_;
  /// As it was when it left.
  std::optional<BotReport> last_report_;
  bool is_leaving_ = false;
};

struct CrowdPlan {
  /// Bots are dealt among these in turn.
  std::vector<std::string> rooms;
  /// For a room that takes one.
  std::string invitation{};
  uint32_t count = 1;
  double arrivals_per_second = 500;
  /// Of all the bots together.
  double chat_lines_per_second = 0;
  /// This many stop reading their sockets for kStallMs, soon after the last has arrived.
  uint32_t stalling = 0;
  /// As ClientSettings::roams.
  bool roams = false;
  /// Ids, which are dealt in turn too.
  std::vector<std::string> avatars{};
  /// This many speak, the first to arrive.
  uint32_t talking = 0;
};

inline constexpr Millis kStallMs = 20'000;
/// A bot whose goodbye is not answered in this time counts as dropped.
inline constexpr Millis kLeaveMs = 5000;

/// Bots that arrive one after another, and run on a loop for as long as it does.
class Crowd {
 public:
  Crowd(EventLoop& loop, ServerAddress server, CrowdPlan plan);

  // Only on the loop's thread, or while it is not running.
  /// Ends the play. `done` is called once the server has said of each bot whether it was still there.
  void leave(std::function<void()> done);
  /// Of those that have arrived.
  std::vector<BotReport> reports() const;
  const BotCommons& commons() const { return commons_; }

 private:
  void tick();
  void let_in(Millis now);
  void chat(Millis now);
  void stall(Millis now);

  CrowdPlan plan_;
  Timer timer_;
  BotCommons commons_;
  std::vector<std::unique_ptr<Bot>> bots_;
  size_t ticks_ = 0;
  Millis began_at_ = now_ms();
  Millis next_tick_ = began_at_;
  size_t lines_ = 0;
  std::function<void()> on_left_;
  Millis leave_by_ = 0;
};

}  // namespace dw
