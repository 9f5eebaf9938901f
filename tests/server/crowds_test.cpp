// Crowds of real bots, and a server that cannot keep up with them.

#include <thread>

#include "program.h"
#include "scripted_player.h"

namespace dw {
namespace {

using testing::HasSubstr;

struct Crowds : ServerTest {
  /// Gives its URL.
  std::string serve_benchmark(std::string_view world) {
    server.emplace(Words{"serve", "--world", in_repository(concat("bench/crowd/", world)), "--data-dir",
                         folder / "data", "--port", "0"});
    address = server->await_address("Play:");
    return concat("http://127.0.0.1:", address.port);
  }
};

TEST_F(Crowds, BusyBotsOnSeveralThreadsSetTheBusyWorldGoing) {
  RealProgram bots({"bots", "--url", serve_benchmark("busy.json"), "--count", "61", "--threads", "3", "--busy",
                    "--seconds", "120", "--json"});
  wait_until("all are in", [&] { return read("/api/rooms/default/health", "/travelers") == "61"; });
  ScriptedPlayer watcher(address.port, json_at(post("/api/rooms/default/session").text(), "/token"), "default");
  bool has_talked = false;
  wait_until("one has lifted a prop, one has talked, and a script has spawned", [&] {
    watcher.say(Ping{});
    for (RoomMessage heard; !std::holds_alternative<Pong>(heard = watcher.hear());) {
      if (const Rows* rows = std::get_if<Rows>(&heard)) {
        for (const Row& row : rows->rows) watcher.state.apply(row);
      } else if (const Moved* moved = std::get_if<Moved>(&heard)) {
        for (const Track& track : moved->movement.tracks) has_talked |= track.listener != PlayerId{};
      }
    }
    const auto is_held = [](const auto& row) { return row.second.value.holder != PlayerId{}; };
    const State& state = watcher.state;
    return std::ranges::any_of(state.all<Handling>(), is_held) && has_talked && !state.all<Spawned>().empty();
  });
  const std::string report = bots.stop(SIGINT).out;
  for (const auto& [key, value] : {std::pair{"/joined", "61"}, {"/dropped", "0"}, {"/reconnections", "0"}})
    EXPECT_EQ(json_at(report, key), value) << key;
}

TEST_F(Crowds, BotsThatWereHeldUpSaySo) {
  RealProgram bots({"bots", "--url", serve_benchmark("world.json"), "--count", "1", "--seconds", "120", "--json"});
  const auto tick = [&] { return std::stoull(read("/api/rooms/default/health", "/tick")); };
  wait_until("it is in", [&] { return read("/api/rooms/default/health", "/travelers") == "1" && tick() > 30; });
  bots.signal(SIGSTOP);
  const uint64_t until = tick() + 30;
  wait_until("half a second has passed", [&] { return tick() >= until; });
  bots.signal(SIGCONT);
  wait_until("it has had time to notice", [&] { return tick() >= until + 30; });
  EXPECT_GT(std::stoi(json_at(bots.stop(SIGINT).out, "/longestLagMs")), 200);
}

TEST_F(Crowds, AServerThatIsStarvedSaysSoTurnsNewcomersAwayAndKeepsTheRest) {
  serve_editor();
  RealProgram bots({"bots", "--url", url, "--development", "--count", "5", "--seconds", "120", "--json"});
  wait_until("they are in", [&] { return read("/api/development/health", "/travelers") == "5"; });
  const std::string token = open_session("development");
  const auto has_metric = [&](std::string_view name, int value) {
    return get("/metrics").text().contains(concat("darkwind_", name, "{room=\"development\"} ", value, '\n'));
  };

  std::jthread starving([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      server->signal(SIGSTOP);
      std::this_thread::sleep_for(std::chrono::milliseconds(90));
      server->signal(SIGCONT);
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  });
  wait_until("it is closed", [&] { return has_metric("strain", 2); });
  EXPECT_THAT([&] { ScriptedPlayer(address.port, token); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("too busy")));
  starving = {};

  EXPECT_THAT(server->err(),
              HasSubstr("cannot keep up, so it sends less of what is distant, and turns newcomers away"));
  EXPECT_TRUE(has_metric("refused_total", 1) && has_metric("dropped_total", 0));
  wait_until("it opens again", [&] { return !has_metric("strain", 2); });
  EXPECT_NO_THROW(ScriptedPlayer(address.port, token));
  const std::string report = bots.stop(SIGINT).out;
  EXPECT_EQ(json_at(report, "/dropped") + json_at(report, "/reconnections"), "00");
}

}  // namespace
}  // namespace dw
