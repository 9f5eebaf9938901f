#include "cli/bots/bots.h"

#include <deque>
#include <thread>

#include "base/cores.h"
#include "cli/console.h"
#include "cli/process.h"
#include "hosting/site.h"
#include "reflect/json.h"

namespace dw {
namespace {

struct Totals {
  uint32_t joined = 0;
  uint32_t playing = 0;
  uint32_t revisions_applied = UINT32_MAX;
  uint64_t corrections = 0;
  uint64_t reconnections = 0;
  uint64_t bytes_down = 0;
  uint64_t voice_bytes_down = 0;
  Millis joined_for = 0;
  uint64_t parts_downloaded = 0;
  Millis longest_lag = 0;
  Millis round_trip = 0;
  /// Why some bot is not playing.
  std::string trouble;

  void add(const BotReport& bot) {
    joined += bot.joined_for ? 1 : 0;
    playing += bot.was_present ? 1 : 0;
    revisions_applied = std::min(revisions_applied, bot.status.revisions_applied);
    corrections += bot.status.corrections;
    reconnections += bot.reconnections;
    bytes_down += bot.bytes_down;
    voice_bytes_down += bot.voice_bytes_down;
    longest_lag = std::max(longest_lag, bot.longest_lag);
    round_trip = std::max(round_trip, bot.status.round_trip);
    joined_for += bot.joined_for.value_or(0);
    if (!bot.was_present && trouble.empty()) trouble = bot.status.reason;
  }
};

Result<std::string> find_room(const ServerAddress& server, const BotsOptions& options) {
  if (options.world_id.empty()) return std::string(options.development ? kDevelopmentRoom : kDefaultRoom);
  const HttpResponse answer = DW_TRY(fetch(server, {.target = "/api/worlds/" + percent_encode(options.world_id)}));
  const Response world{.status = answer.status, .body = as_bytes(answer.text())};
  return world.check().transform([&] { return world.text_at(options.development ? "/developmentRoom" : "/room"); });
}

uint32_t count_threads(const BotsOptions& options) {
  /// A thread of a slow machine carries about four times as many.
  constexpr uint32_t kBotsPerThread = 250;
  const uint32_t worth_having = std::min((options.crowd.count + kBotsPerThread - 1) / kBotsPerThread, count_cores());
  return std::min(options.threads == 0 ? worth_having : options.threads, options.crowd.count);
}

struct CrowdThread {
  CrowdThread(const ServerAddress& server, const CrowdPlan& plan, CrowdShare share)
      : crowd(loop, server, plan, share) {}

  EventLoop loop{EventLoop::Traffic::Crowd};
  Crowd crowd;
  std::jthread thread;
};

/// Until the time is over, or a signal comes.
Totals play(const ServerAddress& server, const CrowdPlan& plan, const BotsOptions& options) {
  EventLoop waiting;
  Timer end(waiting, [&] { waiting.stop(); });
  end.set(now_ms() + options.seconds * 1000);
  waiting.on_signal([&] { waiting.stop(); });

  std::deque<CrowdThread> threads;
  for (uint32_t index = 0, count = count_threads(options); index < count; ++index) {
    CrowdThread& each = threads.emplace_back(server, plan, CrowdShare{index, count});
    each.thread = std::jthread([&each] { each.loop.run(); });
  }
  waiting.run();
  for (CrowdThread& each : threads) each.loop.post([&each] { each.crowd.leave([&each] { each.loop.stop(); }); });

  Totals totals;
  for (CrowdThread& each : threads) {
    each.thread.join();
    totals.parts_downloaded += each.crowd.commons().parts_downloaded();
    for (const BotReport& bot : each.crowd.reports()) totals.add(bot);
  }
  return totals;
}

void print_totals(const Totals& totals, const BotsOptions& options) {
  const uint32_t dropped = options.crowd.count - totals.playing;
  const auto rate_of = [&](uint64_t bytes) -> int64_t {
    return std::llround(static_cast<double>(bytes) * 1000 / std::max(totals.joined_for, 1.0));
  };
  const int64_t rate = rate_of(totals.bytes_down);
  const int64_t voice_rate = rate_of(totals.voice_bytes_down);
  const int64_t lag = std::llround(totals.longest_lag);
  const int64_t round_trip = std::llround(totals.round_trip);
  if (options.json) {
    return print_line(canonical_json(json::object{{"joined", totals.joined},
                                                  {"dropped", dropped},
                                                  {"revisionsApplied", totals.revisions_applied},
                                                  {"corrections", totals.corrections},
                                                  {"longestLagMs", lag},
                                                  {"roundTripMs", round_trip},
                                                  {"reconnections", totals.reconnections},
                                                  {"partsDownloaded", totals.parts_downloaded},
                                                  {"bytesDownPerClientPerSecond", rate},
                                                  {"voiceBytesDownPerClientPerSecond", voice_rate}}));
  }
  print_line("Joined:            ", totals.joined, " of ", options.crowd.count);
  print_line("Dropped:           ", dropped, totals.trouble.empty() ? "" : concat(" (", totals.trouble, ')'));
  print_line("Revisions applied: ", totals.revisions_applied);
  print_line("Corrections:       ", totals.corrections);
  print_line("Longest lag:       ", lag, " ms");
  print_line("Round trip:        ", round_trip, " ms at most");
  print_line("Reconnections:     ", totals.reconnections);
  print_line("Parts downloaded:  ", totals.parts_downloaded);
  print_line("Received by each:  ", rate, " bytes a second");
  if (voice_rate > 0) print_line("Voices, to each:   ", voice_rate, " bytes a second");
}

}  // namespace

Result<> run_bots(const BotsOptions& options) {
  if (options.crowd.talking > options.crowd.count)
    return fail(ErrorCode::Invalid, "--talk: there are only ", options.crowd.count, " bots; raise --count");
  allow_many_connections();
  CrowdPlan plan = options.crowd;
  const ServerAddress server = DW_TRY(resolve_server(options.url));
  if (options.development || plan.rooms.empty()) {
    plan.rooms.push_back(DW_TRY(find_room(server, options)));
    plan.roams = !options.development && !options.world_id.empty();
  }
  const HttpRequest link{.target = "?" + DW_TRY(parse_site_url(options.url)).query};
  if (plan.invitation.empty()) plan.invitation = link.query("invite").value_or("");
  const Totals totals = play(server, plan, options);
  if (totals.joined == 0) {
    return fail(ErrorCode::Unavailable,
                "no bot joined: ", totals.trouble.empty() ? "the time ran out" : totals.trouble);
  }
  print_totals(totals, options);
  return {};
}

}  // namespace dw
