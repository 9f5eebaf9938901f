// Three servers behind Caddy, with players who gather and a creator who applies, through one failure after another.

#include "cluster.h"
#include "gatherers.h"
#include "scripted_player.h"
#include "storage/sql/sql_store.h"

namespace dw {
namespace {

class Failover : public ClusterTest {
 protected:
  Failover() {
    folder.write("world.json", hoard(0));
    start_all(postgres.create_database());
    use_url(caddy.emplace(ports).url);
    players.emplace(address, invitation());
    creator.emplace(url, kKey);
    carry_on();
  }

  void carry_on() {
    players->await_progress();
    creator->await_progress();
  }

  /// Reports how long it took, which is no part of the test.
  void lose_owner(std::string_view how, int signal) {
    const size_t owner = holder();
    const Millis began = now_ms();
    servers[owner]->signal(signal);
    wait_until("another holds the room", [&] { return find_holder("development").value_or(owner) != owner; });
    const ServerAddress heir = must(resolve_server(concat("127.0.0.1:", ports[holder()])));
    wait_until("it runs there", [&] { return must(fetch(heir, {.target = "/api/development/health"})).status == 200; });
    const Millis taken = now_ms();
    wait_until("all are in it", [&] {
      const HttpResponse health = must(fetch(heir, {.target = "/api/development/health"}));
      return health.status == 200 && json_at(health.text(), "/travelers") == concat(Gatherers::kCount);
    });
    std::cout << "Owner " << how << ": taken over after " << std::lround(taken - began)
              << " ms, every player back after " << std::lround(now_ms() - began) << " ms\n";
    carry_on();
    signal == SIGSTOP ? servers[owner]->signal(SIGCONT) : restart(owner);
    carry_on();
  }

  RealPostgres postgres;
  std::optional<RealCaddy> caddy;
  std::optional<Gatherers> players;
  std::optional<Reviser> creator;
};

TEST_F(Failover, NoItemIsLostOrDuplicatedAndNoRevisionUndone) {
  lose_owner("killed", SIGKILL);
  lose_owner("paused", SIGSTOP);
  lose_owner("told to stop", SIGTERM);

  postgres.crash();
  wait_until("they are told why", [&] {
    const Gatherers::Record record = players->record();
    return record.playing == 0 && record.reasons.contains("the server has lost touch with its database");
  });
  const size_t acknowledged = players->record().owners.size();
  wait_until("a server says that it is not ready",
             [&] { return get("/readyz").text().contains("lost touch with its database"); });
  EXPECT_THAT(post("/api/development/session"), IsError(503, "unavailable", "database"));
  EXPECT_EQ(players->record().owners.size(), acknowledged);
  postgres.start();
  carry_on();

  // Too brief for any lease to run out.
  postgres.crash();
  postgres.start();
  carry_on();

  const uint64_t live = creator->revision();
  creator.reset();
  wait_until("all have the last revision", [&] { return players->record().lowest_revision >= live; });
  const Gatherers::Record told = players->record();
  players.reset();
  EXPECT_THAT(told.faults, testing::IsEmpty());
  EXPECT_GE(told.carriers.size(), 2U);

  for (std::optional<RealProgram>& each : servers) each->stop(SIGKILL);
  const Bytes stored = *must(database->first("SELECT shared FROM rooms WHERE id = 'development'", {}, bytes_column));
  const State kept = must(decode_state({stored, must(read_state_records(*database, "development"))})).state;
  for (const auto& [item, owner] : told.owners) EXPECT_EQ(holder_of(kept, item), owner) << item;
  EXPECT_EQ(darkwind({"verify", "--database", database_url}).code, 0);
  std::cout << told.owners.size() << " items were taken, and the last revision was " << live << '\n';
}

}  // namespace
}  // namespace dw
