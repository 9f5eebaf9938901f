#include <future>

#include "storage/postgres/shared_database.h"
#include "support/real_services.h"
#include "support/results.h"

namespace dw {
namespace {

using testing::ElementsAre;

class LeasesTest : public testing::Test {
 protected:
  static constexpr Millis kLongMs = 600'000;

  LeasesTest() {
    must(storage->stores().ledger.create_room("inn", {}));
    for (const char* id : {"a", "b"}) must(leases.join({id, "127.0.0.1", 1}, kLongMs));
  }

  std::string url = RealPostgres::shared().create_database();
  std::unique_ptr<SharedDatabase> storage = must(SharedDatabase::open(url, {}, 500));
  Leases& leases = *storage->leases();
};

TEST_F(LeasesTest, ARoomIsOneServersUntilItsLeaseRunsOutAndThatLeaseIsNeverRenewed) {
  const Epoch first = must(leases.claim("inn", "a")).epoch;
  EXPECT_THAT(leases.claim("inn", "b"), FailsWith(ErrorCode::Unavailable, "another server"));
  EXPECT_EQ(must(leases.place("inn")).id, "a");
  EXPECT_THAT(must(leases.orphans(9)), ElementsAre());

  EXPECT_TRUE(must(leases.renew("a", 0, 0)));
  EXPECT_FALSE(must(leases.renew("a", kLongMs, 0)));
  EXPECT_THAT(must(leases.orphans(9)), ElementsAre("inn"));
  EXPECT_FALSE(leases.claim("inn", "a"));
  EXPECT_EQ(must(leases.claim("inn", "b")).epoch, first + 1);
  EXPECT_THAT(storage->stores().ledger.commit("inn", {.epoch = first}), FailsWith(ErrorCode::Conflict, "epoch"));
}

TEST_F(LeasesTest, ARoomGoesWhereThereAreFewestTravelersAndNeverToOneWhoIsLeaving) {
  must(leases.renew("a", kLongMs, 30));
  EXPECT_EQ(must(leases.place("inn")).id, "b");
  must(leases.begin_leaving("b"));
  EXPECT_EQ(must(leases.place("mill")).id, "a");
  must(leases.leave("b"));
  EXPECT_EQ(must(leases.place("inn")).id, "a");
  must(leases.release("mill", "b"));
  must(leases.release("inn", "a"));
  EXPECT_THAT(must(leases.rooms_of("a")), ElementsAre("mill"));
}

TEST_F(LeasesTest, OfClaimsAtOnceExactlyOneWins) {
  for (int round = 0; round < 20; ++round) {
    const std::string room = concat("room", round);
    must(storage->stores().ledger.create_room(room, {}));
    auto other = std::async([&] { return leases.claim(room, "b").has_value(); });
    EXPECT_NE(leases.claim(room, "a").has_value(), other.get());
  }
}

TEST_F(LeasesTest, AnOwnerPausedInsideATransactionHoldsUpNoTakeover) {
  const Epoch epoch = must(leases.claim("inn", "a")).epoch;
  const Result<> paused = storage->sql().transact([&]() -> Result<> {
    DW_TRY(storage->stores().ledger.commit("inn", {.epoch = epoch, .state = {{1}}}));
    const auto take_over = [&] { return must(leases.leave("a")), must(leases.claim("inn", "b")); };
    EXPECT_THAT(std::async(std::launch::async, take_over).get().state.header, ElementsAre());
    return {};
  });
  EXPECT_FALSE(paused);
}

TEST_F(LeasesTest, ASchemaIsMigratedOnceWhoeverComesFirst) {
  std::vector later(postgres_migrations().begin(), postgres_migrations().end());
  later.push_back("CREATE TABLE later (n BIGINT); INSERT INTO later SELECT 1 FROM pg_sleep(0.1)");
  const auto migrate = [&] { return connect_to(url)->migrate(later); };
  auto other = std::async(std::launch::async, migrate);
  must(migrate());
  must(other.get());
  EXPECT_THAT(must(storage->sql().rows("SELECT n FROM later", {}, number_column)), ElementsAre(1));
  EXPECT_THAT(SharedDatabase::open(url), FailsWith(ErrorCode::Incompatible, "from a newer Darkwind"));
}

}  // namespace
}  // namespace dw
