// Bans and the players' figures, on both databases, by a calendar that the test turns.

#include <future>

#include "hosting/oversight/analytics.h"
#include "storage/files/data_folder.h"
#include "storage/postgres/shared_database.h"
#include "storage/sql/oversight/bans.h"
#include "support/real_services.h"
#include "support/results.h"
#include "support/scratch_folder.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::EndsWith;

constexpr int64_t kSecond = 1000;
constexpr int64_t kMinute = 60 * kSecond;
constexpr int64_t kDay = 1440 * kMinute;
/// 1 January 2025.
constexpr uint64_t kFirstDay = 20'089;
constexpr int64_t kNoon = kFirstDay * kDay + kDay / 2;

/// The real database, whose transactions can be made to fail.
class FlakySql final : public Sql {
 public:
  explicit FlakySql(Sql& real) : real_(real) {}

  Result<> execute(std::string_view sql, std::span<const SqlValue> values, const OnRow& on_row) override {
    return real_.execute(sql, values, on_row);
  }
  Result<> read_consistently(const Work& work) override { return real_.read_consistently(work); }
  Result<> transact(const Work& work) override {
    if (fault != ErrorCode::Unavailable) DW_TRY(real_.transact(work));
    return fault ? fail(*fault, "the disk is unwell") : Result<>();
  }

  /// With ErrorCode::Ambiguous a transaction is stored all the same.
  std::optional<ErrorCode> fault;

 private:
  Sql& real_;
};

class Oversight : public testing::TestWithParam<const char*> {
 protected:
  /// Ada is player 1 of both rooms, and Bo is 2.
  Oversight() {
    for (const char* room : {"inn", "mill"}) {
      must(storage->stores().ledger.create_room(room, {}));
      for (const auto& [number, identity] : {std::pair(PlayerId{1}, ada), std::pair(PlayerId{2}, bo)}) {
        must(sql.write("INSERT INTO players VALUES (?1, ?2, ?3, ?3, ?3)", {room, sql_player(number), identity}));
      }
    }
  }

  std::unique_ptr<Storage> open() const {
    if (GetParam() == std::string_view("folder")) return must(DataFolder::open(folder.path(), {}));
    return must(SharedDatabase::open(RealPostgres::shared().create_database(), {}));
  }

  /// It flushes only when it is told to, or destroyed.
  Analytics analytics_on(Sql& database) {
    return {database, [this] { return now.load(); }, kDay};
  }

  FigureReport report(uint64_t days = 1, std::string_view world = "") const {
    return must(Figures(sql, world).report(kFirstDay, kFirstDay + days - 1));
  }

  static ScriptLine error(std::string message, uint32_t line = 7) {
    return {ScriptLine::Level::Error, std::move(message), "door", "scripts/door.ts", line, true};
  }

  const Identity ada = sha256("ada");
  const Identity bo = sha256("bo");
  ScratchFolder folder;
  std::unique_ptr<Storage> storage = open();
  Sql& sql = storage->sql();
  Figures figures{sql, ""};
  std::atomic<int64_t> now = kNoon;
};

INSTANTIATE_TEST_SUITE_P(On, Oversight, testing::Values("folder", "postgres"),
                         [](const auto& chosen) { return std::string(chosen.param); });

TEST_P(Oversight, ABanHoldsUntilItsEndAndSaysWhenThatIs) {
  Bans bans(sql);
  const Ban ban{ada, "Åsa", "'; --", "Mo#1234", kNoon, kNoon + 90 * kSecond, "inn", sha256("address")};
  must(bans.add(ban));
  EXPECT_EQ(ban_notice(ban), "you are banned from this site until 2025-01-01 12:02 UTC: '; --");
  EXPECT_EQ(must(bans.find(ada, ban.until_ms - 1)), ban);
  EXPECT_EQ(must(bans.find(ada, ban.until_ms)), std::nullopt);
  EXPECT_EQ(must(bans.find(bo, kNoon)), std::nullopt);
  EXPECT_EQ(must(find_ban(sql, ada)), std::nullopt);
  EXPECT_THAT(bans.lift(ada, ban.until_ms), FailsWith(ErrorCode::NotFound, "has ended"));

  Ban lasting = ban;
  lasting.until_ms = 0;
  while (lasting.reason.size() < 190) lasting.reason += "é";
  must(bans.add(lasting));
  EXPECT_THAT(must(bans.list(INT64_MAX)), ElementsAre(lasting));
  const std::string notice = must(find_ban(sql, ada)).value();
  EXPECT_THAT(notice, testing::AllOf(testing::StartsWith("you are banned from this site for good: "), EndsWith("é…")));
  EXPECT_LE(notice.size(), 123U);
}

TEST_P(Oversight, BansThatHaveEndedMakeRoomForNewOnes) {
  Bans bans(sql);
  const auto ban_at = [](const Identity& identity, int64_t time) {
    return Ban{identity, "", "", "", time, time + kDay, "inn", {}};
  };
  must(bans.add(ban_at(ada, kNoon)));
  must(sql.transact([&]() -> Result<> {
    for (size_t i = 1; i < kMaxBans; ++i) {
      DW_TRY(
          sql.run("INSERT INTO bans SELECT ?, name, reason, made_by, made_at_ms, until_ms, room, address_hash "
                  "FROM bans WHERE identity = ?",
                  {sha256(concat(i)), ada}));
    }
    return {};
  }));
  EXPECT_THAT(bans.add(ban_at(bo, kNoon)), FailsWith(ErrorCode::Limit, "4096 bans"));
  must(bans.add(ban_at(ada, kNoon + 1)));
  must(bans.add(ban_at(bo, kNoon + kDay)));
  EXPECT_EQ(must(bans.list(0)).size(), 2U);
}

TEST_P(Oversight, ABreakOfAMinuteIsTheSameSessionAndALongerOneIsNot) {
  must(figures.add_stays({{ada, kNoon, kNoon + kMinute}, {bo, kNoon, kNoon}}));
  EXPECT_THAT(report().session_lengths, ElementsAre(2, 0, 0, 0, 0, 0, 0, 0));
  must(figures.add_stays(
      {{ada, kNoon + 5 * kMinute + 1, kNoon + 66 * kMinute + 1}, {ada, kNoon + 2 * kMinute, kNoon + 4 * kMinute}}));
  EXPECT_THAT(report().days, ElementsAre(DayFigures{2, 2, 3, 65 * kMinute}));
  EXPECT_THAT(report().session_lengths, ElementsAre(1, 0, 1, 0, 0, 0, 0, 1));
  EXPECT_THAT(report(1, "other").days, ElementsAre(DayFigures{}));
}

TEST_P(Oversight, ASessionOverMidnightBelongsToItsFirstDayAndItsTimeToBoth) {
  const int64_t midnight = kNoon + kDay / 2;
  for (const int64_t seen : {midnight - kSecond, midnight, midnight + 3 * kMinute}) {
    must(figures.add_stays({{ada, midnight - kMinute, seen}}));
  }
  EXPECT_THAT(report(2).days, ElementsAre(DayFigures{1, 1, 1, kMinute, 1, 1}, DayFigures{1, 0, 0, 3 * kMinute}));
  EXPECT_THAT(report(1).session_lengths, ElementsAre(0, 0, 1, 0, 0, 0, 0, 0));
}

TEST_P(Oversight, ANewPlayerReturnsAtMostOnceAndOnlyWithinAWeek) {
  std::vector<Stay> stays;
  const std::vector<std::vector<int64_t>> days_of_each = {{0, 1, 2, 3}, {0, 7}, {0, 8}, {0}, {1, 3, 4}};
  for (size_t player = 0; player < days_of_each.size(); ++player) {
    for (const int64_t day : days_of_each[player])
      stays.push_back({sha256(concat(player)), kNoon + day * kDay, kNoon + day * kDay + kSecond});
  }
  must(figures.add_stays(stays));
  const std::vector<DayFigures> days = report(9).days;
  EXPECT_EQ(days[0], (DayFigures{4, 4, 4, 4 * kSecond, 1, 2}));
  EXPECT_EQ(days[1], (DayFigures{2, 1, 2, 2 * kSecond, 0, 1}));
  EXPECT_EQ(days[8], (DayFigures{1, 0, 1, kSecond, 0, 0}));
}

TEST_P(Oversight, ServersThatAddTheSamePlayersAtOnceCountEachOnce) {
  constexpr uint64_t kPlayers = 600;
  std::vector<std::future<void>> servers;
  servers.reserve(3);
  for (int server = 0; server < 3; ++server) {
    servers.push_back(std::async(std::launch::async, [&, server] {
      for (int64_t seconds = 30; seconds <= 120; seconds += 30) {
        std::vector<Stay> stays;
        for (uint64_t i = server; i < kPlayers; ++i)
          stays.push_back({sha256(concat(i)), kNoon, kNoon + seconds * kSecond});
        must(Figures(sql, "").add_stays(stays));
      }
    }));
  }
  for (std::future<void>& server : servers) server.get();
  EXPECT_THAT(report().days, ElementsAre(DayFigures{kPlayers, kPlayers, kPlayers, kPlayers * 2 * kMinute}));
  EXPECT_THAT(report().session_lengths, ElementsAre(0, kPlayers, 0, 0, 0, 0, 0, 0));
}

TEST_P(Oversight, APlayerWhoMovesToAnotherServersRoomIsInOneSession) {
  {
    Analytics first = analytics_on(sql);
    Analytics second = analytics_on(sql);
    first.note_arrival("", "inn", PlayerId{1});
    first.note_arrival("", "inn", PlayerId{2});
    now += 10 * kSecond;
    must(first.flush());
    EXPECT_THAT(report().days, ElementsAre(DayFigures{2, 2, 2, 20 * kSecond}));
    now += 2 * kSecond;
    second.note_arrival("", "mill", PlayerId{1});
    first.note_room_closed("inn");
    second.note_room_closed("inn");
    now += 8 * kSecond;
  }
  EXPECT_THAT(report().days, ElementsAre(DayFigures{2, 2, 2, 32 * kSecond}));
}

TEST_P(Oversight, AFailedFlushIsMadeUpForAndCountsNothingTwice) {
  FlakySql flaky(sql);
  Analytics analytics = analytics_on(flaky);
  for (const ErrorCode fault : {ErrorCode::Unavailable, ErrorCode::Ambiguous}) {
    flaky.fault = fault;
    analytics.note_script_error("", error("stuck"));
    EXPECT_THAT(analytics.flush(), FailsWith(fault, "unwell"));
    analytics.note_arrival("", "inn", PlayerId{1});
    now += 5 * kSecond;
    analytics.note_departure("", "inn", PlayerId{1});
    now += 10 * kMinute;
    EXPECT_THAT(analytics.flush(), FailsWith(fault, "unwell"));
    flaky.fault.reset();
    must(analytics.flush());
  }
  EXPECT_THAT(report().days, ElementsAre(DayFigures{1, 1, 2, 10 * kSecond, 0, 0, 2}));
}

TEST_P(Oversight, OneWhoDeletesTheirDataStaysInTheSumsButNowhereElse) {
  Analytics analytics = analytics_on(sql);
  analytics.note_arrival("", "inn", PlayerId{1});
  must(analytics.flush());
  must(Identities(sql).erase(ada));
  now += kSecond;
  must(analytics.flush());
  EXPECT_FALSE(must(sql.finds("SELECT 1 FROM visitors")));
  EXPECT_THAT(report().days, ElementsAre(DayFigures{1, 1, 1}));
}

TEST_P(Oversight, EveryScriptErrorIsCountedButOnlySoManyAreToldApart) {
  Analytics analytics = analytics_on(sql);
  analytics.note_script_error("", {ScriptLine::Level::Warning, "no error", "door", "scripts/door.ts"});
  const std::string odd = concat(std::string_view("a\0b\n", 4), std::string(5000, 'c'));
  for (uint32_t round = 0; round < 2; ++round) {
    now += kSecond;
    analytics.note_script_error("", error(odd));
    for (uint32_t i = 0; i < 150; ++i) analytics.note_script_error("", error(concat("no key ", round, ' ', i)));
    must(analytics.flush());
  }
  const FigureReport found = report();
  EXPECT_EQ(found.days[0].script_errors, 302U);
  ASSERT_EQ(found.errors.size(), kMaxListedErrorKinds);
  EXPECT_EQ(found.errors[0].first, (ErrorKind{"scripts/door.ts", 7, "a b " + std::string(296, 'c')}));
  EXPECT_EQ(found.errors[0].second.count, 2U);
  EXPECT_EQ(found.errors[0].second.last_at_ms, now);
  EXPECT_EQ(must(sql.first("SELECT count(*) FROM script_errors", {}, number_column)), kMaxErrorKindsADay);
}

TEST_P(Oversight, PruningTakesEndedBansAndOldFiguresAndSoDoesAServerThatAddsNewOnes) {
  must(Bans(sql).add({ada, "", "", "", kNoon, kNoon + kDay, "inn", {}}));
  must(Bans(sql).add({bo, "", "", "", kNoon, 0, "inn", {}}));
  must(figures.add_stays({{ada, kNoon, kNoon}, {bo, kNoon + kDay, kNoon + kDay}}));
  must(figures.add_errors(kFirstDay, {1, {{{"door.ts", 1, "stuck"}, {1, kNoon}}}}));
  EXPECT_EQ(must(prune_oversight(sql, kNoon, true)), 0U);
  now += kFigureDays * kDay;
  EXPECT_EQ(must(prune_oversight(sql, now - kDay, true)), 1U);
  EXPECT_EQ(must(prune_oversight(sql, now, true)), 5U);
  EXPECT_EQ(must(prune_oversight(sql, now, false)), 5U);
  EXPECT_THAT(report(2).days, ElementsAre(DayFigures{}, DayFigures{1, 1, 1}));
  EXPECT_EQ(must(Bans(sql).list(0)).size(), 1U);

  now += kDay;
  analytics_on(sql).note_arrival("", "inn", PlayerId{2});
  EXPECT_THAT(report(2).days, ElementsAre(DayFigures{}, DayFigures{}));
  EXPECT_EQ(report(kFigureDays + 2).days.back(), (DayFigures{1, 1, 1}));
}

}  // namespace
}  // namespace dw
