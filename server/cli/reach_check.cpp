#include "cli/reach_check.h"

#include "base/log.h"
#include "cli/remote/network.h"
#include "http/transport/listener.h"

namespace dw {
namespace {

constexpr Millis kRoundPauseMs = 500;
constexpr Millis kAnswerMs = 3000;
/// One that has just joined may not be serving yet.
constexpr int kFailuresWorthReporting = 3;

}  // namespace

ReachCheck::ReachCheck(EventLoop& loop, const Membership& membership)
    : loop_(loop), membership_(membership), timer_(loop, [this] { make_round(); }) {
  timer_.set(now_ms() + kRoundPauseMs);
}

void ReachCheck::make_round() {
  const std::vector<Server> alive = membership_.servers();
  std::erase_if(servers_, [&](const auto& entry) { return !std::ranges::contains(alive, entry.first, &Server::id); });
  for (const Server& server : alive) {
    Progress& progress = servers_[server.id];
    if (!progress.has_answered && !std::exchange(progress.is_asking, true)) ask(server);
  }
  timer_.set(now_ms() + kRoundPauseMs);
}

void ReachCheck::ask(const Server& server) {
  const std::string address = authority_of(server.host, server.port);
  const auto hear = [this, id = server.id, address](const Result<HttpResponse>& answer) {
    const auto found = servers_.find(id);
    if (found == servers_.end()) return;
    Progress& progress = found->second;
    progress.is_asking = false;
    progress.has_answered = answer && answer->status == 200;
    if (progress.has_answered || ++progress.failures != kFailuresWorthReporting) return;
    log_error(concat("a server of this database advertises ", address, ", but cannot be reached there, so its rooms ",
                     "are closed to this one's players. Give it the right address with --advertise"),
              {{"cause", answer ? "another server answers at that address" : answer.error().message}});
  };
  // Any server but the one that it names refuses a relayed request.
  fetch(loop_, {address, server.host, {server.host}, server.port},
        {.target = std::string(kLivenessPath), .headers = {{std::string(kRelayHeader), server.id}}}, hear, kAnswerMs);
}

}  // namespace dw
