#include <regex>

#include "http/transport/addresses.h"
#include "program.h"
#include "scripted_player.h"

namespace dw {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using Limits = ServerTest;

constexpr const char* kFromSchool = "X-Forwarded-For: 203.0.113.7\r\n";

TEST(Addresses, OnlyATrustedProxySaysWhoAClientIs) {
  const TrustedProxies proxies = must(TrustedProxies::parse("10.0.0.0/9, ::1"));
  const auto client = [&](const char* peer, const char* header) {
    return proxies.client_of(*parse_address(peer), header);
  };
  EXPECT_EQ(client("10.128.0.1", "203.0.113.7"), "10.128.0.1");
  EXPECT_EQ(client("::ffff:10.127.0.1", "203.0.113.7"), "203.0.113.7");
  EXPECT_EQ(client("10.0.0.1", "127.0.0.1, 203.0.113.7, 10.0.0.2"), "203.0.113.7");
  EXPECT_EQ(client("10.0.0.1", "unknown"), "10.0.0.1");
  EXPECT_EQ(client("::1", "2001:db8:1:2:3:4:5:6"), "2001:db8:1:2::/64");
  EXPECT_EQ(client("::1", ""), "::/64");
  EXPECT_EQ(client("127.0.0.1", "203.0.113.7"), "127.0.0.1");
  for (const char* bad : {"10.0.0.0/33", "caddy", "10.0.0.0/8/8", "::/"}) {
    EXPECT_THAT(TrustedProxies::parse(bad), FailsWith(ErrorCode::Invalid, bad));
  }
}

TEST(Addresses, AnAllowanceComesBackAndOnlySoManyAreRemembered) {
  AddressRates rates(2);
  EXPECT_TRUE(rates.take("a", 0) && rates.take("a", 0));
  EXPECT_FALSE(rates.take("a", 29'000));
  EXPECT_TRUE(rates.take("a", 30'000));
  for (size_t i = 1; i < kMaxRememberedAddresses; ++i) ASSERT_TRUE(rates.take(concat(i), 30'000));
  EXPECT_FALSE(rates.take("b", 30'000));
  EXPECT_TRUE(rates.take("b", 90'000));
}

TEST_F(Limits, AClassroomBehindOneAddressFitsTheDefaults) {
  serve_editor();
  std::deque<ScriptedPlayer> pupils;
  for (int i = 0; i < 60; ++i) {
    const HttpResponse session = post("/api/development/session?invite=" + invitation(), from("203.0.113.7"));
    pupils.emplace_back(address.port, json_at(session.text(), "/token"), "development", kFromSchool);
  }
  EXPECT_EQ(pupils.back().player, PlayerId{60});
}

TEST_F(Limits, OneAddressGetsOnlySoManySessionsAndConnections) {
  serve({"--address-sessions", "2", "--address-connections", "2"});
  const auto session_from = [&](const char* client) {
    return post("/api/rooms/default/session", {{"x-forwarded-for", client}});
  };
  for (int i = 0; i < 2; ++i) EXPECT_EQ(session_from("203.0.113.1").status, 200);
  const HttpResponse refused = session_from("203.0.113.1");
  EXPECT_THAT(refused, IsError(429, "too_many", "more than 2 players a minute"));
  EXPECT_EQ(refused.headers.get("retry-after"), "5");
  for (int i = 0; i < 5; ++i) EXPECT_EQ(post("/api/rooms/default/session").status, 200);

  std::deque<RawSocket> sockets;
  for (int i = 0; i < 2; ++i) {
    EXPECT_THAT(sockets.emplace_back(address.port).upgrade("/room/default", kFromSchool), StartsWith("HTTP/1.1 101"));
  }
  EXPECT_THAT(session_from("203.0.113.7"), IsError(429, "too_many", "has 2 connections already"));
  EXPECT_EQ(session_from("203.0.113.2").status, 200);
  sockets.pop_back();
  wait_until("its place is free", [&] { return get("/healthz", {{"x-forwarded-for", "203.0.113.7"}}).status == 200; });
}

TEST_F(Limits, AFullServerSaysSoAndDropsThoseWhoSayNothing) {
  serve({"--connections", "2", "--idle-seconds", "1"});
  const RawSocket silent(address.port);
  const RawSocket halting(address.port);
  halting.write("GET / HTTP/1.1\r\nHo");
  EXPECT_THAT(get("/healthz"), IsError(503, "unavailable", "too many connections"));
  EXPECT_THROW(silent.read(1), std::runtime_error);
  EXPECT_THROW(halting.read(1), std::runtime_error);
  wait_until("there is room", [&] { return get("/healthz").status == 200; });
}

TEST_F(Limits, AMessageOrABodyThatIsTooLargeOrTooFrequentIsRefused) {
  serve({"--editor", "--editor-key", kKey, "--start-development", "--message-bytes", "2000", "--message-rate", "25",
         "--body-mib", "1"});
  const ScriptedPlayer wordy(address.port, open_session("development"));
  wordy.write_frame(Opcode::Binary, std::string(2001, 'x'));
  EXPECT_EQ(wordy.read_close(), "1008 a message may have at most 2000 bytes");

  const ScriptedPlayer hasty(address.port, open_session("development"));
  for (int i = 0; i < 5000; ++i) hasty.say(KeyframeRequest{});
  EXPECT_EQ(hasty.read_close(), "1013 more than 25 messages a second arrived");
  EXPECT_THAT(author("PUT", "draft", std::string((1 << 20) + 1, ' ')), IsError(413, "too_large", "1048576"));
}

TEST_F(Limits, ABodyThatNeverEndsIsGivenUp) {
  serve({"--body-seconds", "1", "--idle-seconds", "600"});
  const RawSocket halting(address.port);
  halting.write("POST /api/rooms/default/session HTTP/1.1\r\nContent-Length: 2\r\n\r\n{");
  EXPECT_THROW(halting.read(1), std::runtime_error);
}

TEST_F(Limits, AfterSigtermARequestThatHasBegunEndsAndNoOtherBegins) {
  serve({"--editor", "--editor-key", kKey, "--drain-seconds", "90"});
  const std::string body = concat(R"({"baseRevision": 1, "document": )", yard_with_crate(1), '}');
  const RawSocket saving(address.port);
  saving.write(concat("PUT /api/authoring/draft HTTP/1.1\r\nAuthorization: Bearer ", kKey,
                      "\r\nExpect: 100-continue\r\nContent-Length: ", body.size(), "\r\n\r\n"));
  ASSERT_THAT(saving.read_head(), StartsWith("HTTP/1.1 100"));
  EXPECT_EQ(get("/readyz").status, 200);

  server->signal(SIGTERM);
  wait_until("it is not ready", [&] { return get("/readyz").status == 503; });
  EXPECT_THAT(post("/api/rooms/default/session"), IsError(503, "unavailable", "stopping"));
  EXPECT_EQ(get("/healthz").status, 200);
  saving.write(body);
  EXPECT_THAT(saving.read_head(), StartsWith("HTTP/1.1 200"));
  EXPECT_EQ(server->wait().code, 0);
  serve_editor();
  EXPECT_EQ(at("draft", "/revision"), "2");
}

TEST_F(Limits, AProcessorWithoutAvx2GetsAMessage) {
  EXPECT_THAT(RealProgram({"--version"}, {"GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2"}).wait(),
              ExitsWithError("lacks AVX2"));
}

TEST_F(Limits, EveryFlagHasAVariableAndABadOneIsNamed) {
  for (const char* command : {"serve", "new", "check", "apply", "pull", "import", "inspect", "bots", "backup",
                              "restore", "verify", "prune"}) {
    const std::string help = darkwind({command, "--help"}).out;
    const auto count = [&](const char* pattern) {
      const std::regex wanted(pattern, std::regex::multiline);
      return std::distance(std::sregex_iterator(help.begin(), help.end(), wanted), {});
    };
    EXPECT_GT(count("^ {10}--"), 0) << help;
    EXPECT_EQ(count("^ {10}--"), count("Env:DW_")) << help;
  }
  EXPECT_THAT(RealProgram({"check", folder / "world.json"}, {"DW_CHECK_JSON=1"}).wait().out, StartsWith("{"));
  EXPECT_THAT(RealProgram(serve_arguments({}), {"DW_LOG_FORMAT=xml"}).wait().err,
              HasSubstr("DW_LOG_FORMAT, for --log-format: xml"));
}

}  // namespace
}  // namespace dw
