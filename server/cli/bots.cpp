#include "cli/bots.h"

#include "cli/bot.h"
#include "cli/console.h"
#include "cli/process.h"
#include "content/json.h"
#include "hosting/site.h"
#include "storage/secrets.h"

namespace dw {
namespace {

/// Each tick, a third of the bots advance, so each does 20 times a second and their packets are spread out.
constexpr size_t kShifts = 3;
constexpr Millis kArrivalIntervalMs = 2;

class Crowd {
 public:
  Crowd(const BotsOptions& options, ServerAddress server) : options_(options), commons_(loop_, std::move(server)) {}

  /// Until the time is up, or SIGINT or SIGTERM.
  std::vector<BotReport> run() {
    loop_.stop_on_signals();
    next_arrival_ = now_ms();
    end_ = next_arrival_ + options_.seconds * 1000;
    timer_.set(next_arrival_);
    loop_.run();

    std::vector<BotReport> reports;
    reports.reserve(bots_.size());
    for (const auto& bot : bots_) reports.push_back(bot->report(now_ms()));
    return reports;
  }

 private:
  void tick() {
    const Millis started = now_ms();
    if (started >= end_) return loop_.stop();
    for (; next_arrival_ <= started && bots_.size() < options_.count; next_arrival_ += kArrivalIntervalMs) add_bot();
    for (size_t i = ticks_++ % kShifts; i < bots_.size(); i += kShifts) bots_[i]->advance(now_ms());
    timer_.set(started + kTickMs);
  }

  void add_bot() {
    bots_.push_back(std::make_unique<Bot>(
        commons_, ClientSettings{.room = std::string(options_.development ? kDevelopmentRoom : kDefaultRoom),
                                 .name = concat("Bot ", bots_.size() + 1),
                                 .coat = static_cast<uint8_t>(bots_.size() % 4),
                                 .seed = random_seed()}));
  }

  const BotsOptions& options_;
  EventLoop loop_;
  Timer timer_{loop_, [this] { tick(); }};
  BotCommons commons_;
  std::vector<std::unique_ptr<Bot>> bots_;
  size_t ticks_ = 0;
  Millis next_arrival_ = 0;
  Millis end_ = 0;
};

struct Totals {
  uint32_t joined = 0;
  uint32_t playing = 0;
  uint32_t revisions_applied = UINT32_MAX;
  uint64_t corrections = 0;
  uint64_t bytes_down = 0;
  Millis joined_for = 0;
  /// Why some bot is not playing.
  std::string trouble;

  void add(const BotReport& bot) {
    joined += bot.joined_for ? 1 : 0;
    playing += bot.status.phase == Phase::Playing ? 1 : 0;
    revisions_applied = std::min(revisions_applied, bot.status.revisions_applied);
    corrections += bot.status.corrections;
    bytes_down += bot.bytes_down;
    joined_for += bot.joined_for.value_or(0);
    if (bot.status.phase != Phase::Playing && trouble.empty()) trouble = bot.status.reason;
  }
};

void print_totals(const Totals& totals, const BotsOptions& options) {
  const uint32_t dropped = options.count - totals.playing;
  const int64_t rate = std::llround(static_cast<double>(totals.bytes_down) * 1000 / std::max(totals.joined_for, 1.0));
  if (options.json) {
    return print_line(canonical_json(json::object{{"joined", totals.joined},
                                                  {"dropped", dropped},
                                                  {"revisionsApplied", totals.revisions_applied},
                                                  {"corrections", totals.corrections},
                                                  {"bytesDownPerClientPerSecond", rate}}));
  }
  print_line("Joined:            ", totals.joined, " of ", options.count);
  print_line("Dropped:           ", dropped, totals.trouble.empty() ? "" : concat(" (", totals.trouble, ')'));
  print_line("Revisions applied: ", totals.revisions_applied);
  print_line("Corrections:       ", totals.corrections);
  print_line("Received by each:  ", rate, " bytes a second");
}

}  // namespace

Result<> run_bots(const BotsOptions& options) {
  allow_many_connections();
  Totals totals;
  for (const BotReport& bot : Crowd(options, DW_TRY(resolve_server(options.url))).run()) totals.add(bot);
  if (totals.joined == 0) {
    return fail(ErrorCode::Unavailable,
                "no bot joined: ", totals.trouble.empty() ? "the time ran out" : totals.trouble);
  }
  print_totals(totals, options);
  return {};
}

}  // namespace dw
