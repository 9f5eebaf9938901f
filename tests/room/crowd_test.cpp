// What a room does differently once it holds a crowd.

#include "room/limits.h"
#include "support/results.h"
#include "support/simulated_site.h"

namespace dw {
namespace {

class InACrowd : public testing::Test {
 protected:
  InACrowd() {
    site.commit_ms = 0;
    for (size_t count = 0; count < kCrowdTravelers; ++count) others.push_back(&site.join_raw(site.open_session()));
  }

  SimulatedSite site{yard(R"({"id": "gate", "shape": "box", "position": [0, 1, -3], "scale": [2, 2, 0.2],
                              "door": {"slide": [2, 0, 0], "reach": 4}},)")};
  SimulatedPlayer& ada = site.join("Ada", {.least = 20});
  std::vector<RawSocket*> others;
};

TEST_F(InACrowd, APongSharesAWriteAndItsWaitIsNoPartOfTheRoundTrip) {
  site.run(1000);
  const int writes_before = ada.writes_down;
  site.run(10'000);
  EXPECT_NEAR(ada.writes_down - writes_before, 200, 1);
  EXPECT_NEAR(ada.status().round_trip, 40, 12);
}

TEST_F(InACrowd, ADoorIsToldAtOnceOnlyToThoseWhoCouldTouchIt) {
  SimulatedPlayer& away = site.join("Bo");
  away.client.set_input(Input::toward(kPi, 1));
  site.run(4000);
  const std::pair before(ada.writes_down, away.writes_down);
  for (int move = 0; move < 10; ++move) {
    ada.client.act(WorkDoor{"gate", move % 2 == 0});
    site.run(1000);
    ASSERT_EQ(away.client.live_place()->bodies()[0].track, ada.client.live_place()->bodies()[0].track);
  }
  EXPECT_NEAR(away.writes_down - before.second, 200, 1);
  // Each time, her receipt and the door's new track.
  EXPECT_NEAR(ada.writes_down - before.first, 220, 1);
  EXPECT_EQ(ada.status().corrections, 0U);
}

TEST_F(InACrowd, IntentsThatComeWithinAPauseShareACommit) {
  site.run(100);
  const int commits_before = site.commits;
  for (uint64_t index = 0; index < 50; ++index) {
    others[index]->say(Intent{IntentId{index + 1}, site.room().health().epoch, 0, EndConversation{}});
    site.run(1);
  }
  site.run(20);
  for (size_t index = 0; index < 50; ++index) EXPECT_EQ(others[index]->last<Receipt>().outcome, Receipt::Outcome::Done);
  EXPECT_LE(site.commits - commits_before, 30);
}

}  // namespace
}  // namespace dw
