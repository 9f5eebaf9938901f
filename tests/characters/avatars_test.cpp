#include "troupe.h"

namespace dw {
namespace {

constexpr const char* kAvatars =
    R"("avatars": [{"id": "giant", "name": "Giant", "model": "tall"}, {"id": "child", "model": "short"}])";

class Avatars : public Troupe {
 protected:
  /// Those loaded, the traveler included, and the plain figures.
  std::pair<uint32_t, uint32_t> counts(SimulatedPlayer& viewer) const {
    return {frame_of(viewer).census()->avatars(), frame_of(viewer).census()->figures()};
  }
};

TEST_F(Avatars, OneIsLoadedOnlyWhenWornAndAFigureStandsInUntilThen) {
  SimulatedPlayer& ada = open({.extra = kAvatars});
  EXPECT_THAT(ada.status().avatars,
              testing::ElementsAre(AvatarChoice{}, AvatarChoice{"giant", "Giant"}, AvatarChoice{"child", "child"}));
  EXPECT_EQ(counts(ada), std::pair(1U, 0U));

  ada.downloads_fail = true;
  SimulatedPlayer& bo = enter("Bo", {}, "child");
  stand(bo, 0, -2);
  EXPECT_EQ(bo.status().avatar, "child");
  EXPECT_EQ(counts(ada), std::pair(1U, 1U));
  EXPECT_TRUE(ada.is_playing());

  ada.downloads_fail = false;
  ada.client.set_input(Input::toward(kPi, 0.1F));
  play(20'000);
  EXPECT_EQ(counts(ada), std::pair(2U, 0U));
  EXPECT_EQ(ada.status().corrections, 0U);
}

TEST_F(Avatars, DrawsDependOnTheAvatarsAndNotOnTheCrowd) {
  SimulatedPlayer& ada = open({.extra = kAvatars});
  const auto draws_with = [&](int more) {
    for (int index = 0; index < more; ++index)
      site->start_player({.name = "Bo", .avatar = index % 2 ? "giant" : "child"});
    play(2000);
    return std::ranges::count_if(*frame_of(ada).draws(), [](const view::Draw* draw) { return draw->pass() == 0; });
  };
  const auto few = draws_with(2);
  EXPECT_EQ(draws_with(30), few);
  EXPECT_EQ(frame_of(ada).census()->palette_matrices(), 33U * 65);
}

TEST_F(Avatars, PastTheViewsBudgetTheFurthestArePlainFigures) {
  SimulatedPlayer& ada = open({});
  ada.presenter->set_display({.quality = Quality::Low});
  for (int index = 0; index < 70; ++index) site->start_player({.name = "Bo"});
  play(1500);
  EXPECT_EQ(counts(ada).second, 70U - 4096 / 65);
}

TEST_F(Avatars, ARevisionTakesOneAwayAndBringsItBack) {
  SimulatedPlayer& ada = open({.extra = kAvatars});
  stand(enter("Bo", {}, "giant"), 0, -2);
  EXPECT_EQ(counts(ada), std::pair(2U, 0U));
  site->apply(text_of({}, site->shelf));
  play(1000);
  EXPECT_EQ(counts(ada), std::pair(1U, 0U));
  site->apply(text_of({.extra = kAvatars}, site->shelf));
  play(1000);
  EXPECT_EQ(counts(ada), std::pair(2U, 0U));
}

TEST_F(Avatars, NobodyWearsAnUploadThatIsNotTheirs) {
  open({.extra = R"("avatarUploads": true)"});
  SimulatedPlayer& bo = enter("Bo", {}, upload_id(sha256("someone else's")));
  play(500);
  EXPECT_EQ(bo.status().avatar, "");
}

}  // namespace
}  // namespace dw
