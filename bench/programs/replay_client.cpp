// What one client's engine costs with a core to itself. It plays in a real room and records all that it is told; then
// new clients are told the same, without the waiting.
//
//   replay_client URL SECONDS quiet|busy     prints the CPU time of the median replay, in ms for each second played

#include <ctime>
#include <iostream>

#include "cli/bots/bot.h"

namespace dw {
namespace {

constexpr Millis kAdvanceMs = Bot::kAdvanceMs;
/// In advances, as a bot does on average.
constexpr uint64_t kLegAdvances = static_cast<uint64_t>((Bot::kShortestLegMs + Bot::kLongestLegMs) / 2 / kAdvanceMs);
constexpr uint64_t kRestAdvances = static_cast<uint64_t>((Bot::kShortestRestMs + Bot::kLongestRestMs) / 2 / kAdvanceMs);
/// Joining, and walking away from the spawn, are not timed.
constexpr uint64_t kUntimedAdvances = 200;
constexpr size_t kReplays = 51;

using Step = std::function<void(Client&)>;

ClientSettings settings() { return {.room = "default", .name = "Replayed", .seed = 1}; }

struct Recording {
  std::vector<Step> steps;
  size_t first_timed = 0;
  ClientStatus ending;
};

class Recorder final : ClientHost {
 public:
  Recorder(ServerAddress server, bool is_busy) : commons_(loop_, std::move(server), ""), is_busy_(is_busy) {}

  Recording record(Millis duration) && {
    const uint64_t last = kUntimedAdvances + static_cast<uint64_t>(duration / kAdvanceMs);
    const Millis began = now_ms();
    uint64_t advances = 0;
    Timer timer(loop_, [&] {
      advance(++advances);
      advances == last ? loop_.stop() : timer.set(began + static_cast<Millis>(advances) * kAdvanceMs);
    });
    timer.set(began);
    loop_.run();
    recording_.ending = client_.status();
    return std::move(recording_);
  }

 private:
  void play(Step step) { recording_.steps.emplace_back(std::move(step))(client_); }

  void advance(uint64_t count) {
    if (count % kLegAdvances == 0)
      play([input = Input::toward(random_.between(-kPi, kPi), 1)](Client& client) { client.set_input(input); });
    if (is_busy_ && count % kRestAdvances == 0)
      play([](Client& client) { client.close_dialogue(), client.interact(); });
    play([now = now_ms()](Client& client) { client.advance(now), client.take_news(); });
    if (count == kUntimedAdvances) recording_.first_timed = recording_.steps.size();
  }

  void open_socket(std::string_view path) override {
    const auto opened = [this] { play([now = now_ms()](Client& client) { client.socket_opened(now); }); };
    const auto received = [this](ByteView message) {
      play([bytes = to_bytes(message), now = now_ms()](Client& client) { client.socket_message(bytes, now); });
    };
    const auto closed = [this](CloseCode code, std::string_view why) {
      play([code, reason = std::string(why), now = now_ms()](Client& client) {
        client.socket_closed(code, reason, now);
      });
    };
    socket_ = commons_.open_socket(path, {.opened = opened, .received = received, .closed = closed});
  }

  void request(RequestId id, HttpMethod method, std::string_view path) override {
    commons_.request(method, path, token_, [this, id](const Result<HttpResponse>& outcome) {
      play([id, response = outcome.value_or(HttpResponse{.status = 0}), now = now_ms()](Client& client) {
        client.finish_request(id, response.status, as_bytes(response.text()), now);
      });
    });
  }

  void send(ByteView message) override { socket_->send(message); }
  void close_socket() override { socket_.reset(); }
  void remember_token(std::string_view token, std::string_view) override { token_ = token; }

  EventLoop loop_;
  BotCommons commons_;
  bool is_busy_;
  Random random_{1};
  std::unique_ptr<ClientSocket> socket_;
  std::string token_;
  ContentCache cache_;
  Client client_{settings(), *this, cache_};
  Recording recording_;
};

/// The answers are in the recording.
struct DeafHost final : ClientHost {
  void open_socket(std::string_view) override {}
  void send(ByteView) override {}
  void close_socket() override {}
  void request(RequestId, HttpMethod, std::string_view) override {}
  void remember_token(std::string_view, std::string_view) override {}
};

Millis cpu_time_ms() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<Millis>(time.tv_sec) * 1e3 + static_cast<Millis>(time.tv_nsec) / 1e6;
}

Result<Millis> replay(const Recording& recording) {
  DeafHost host;
  ContentCache cache;
  Client client(settings(), host, cache);
  for (const Step& step : std::span(recording.steps).first(recording.first_timed)) step(client);
  if (client.phase() != Phase::Playing) return fail(ErrorCode::Unavailable, "it did not join in time");
  const Millis began = cpu_time_ms();
  for (const Step& step : std::span(recording.steps).subspan(recording.first_timed)) step(client);
  const Millis spent = cpu_time_ms() - began;
  if (client.phase() != Phase::Playing || client.status().position != recording.ending.position)
    return fail(ErrorCode::Corrupt, "a replay did not end where the play did");
  return spent;
}

Result<double> measure(std::string_view url, double seconds, bool is_busy) {
  const Recording recording = Recorder(DW_TRY(resolve_server(url)), is_busy).record(seconds * 1000);
  std::vector<Millis> times;
  while (times.size() < kReplays) times.push_back(DW_TRY(replay(recording)));
  std::ranges::sort(times);
  return times[kReplays / 2] / seconds;
}

}  // namespace
}  // namespace dw

int main(int count, char** arguments) {
  if (count != 4) return std::cerr << "Usage: replay_client URL SECONDS quiet|busy\n", 1;
  const dw::Result<double> cost =
      dw::measure(arguments[1], std::stod(arguments[2]), std::string_view(arguments[3]) == "busy");
  if (!cost) return std::cerr << cost.error().message << '\n', 1;
  std::cout << *cost << '\n';
}
