#include "support/results.h"
#include "support/simulated_site.h"

namespace dw {
namespace {

using testing::ElementsAre;

TEST(News, TellsWhoComesAndGoesButNotWhoWasThereAlready) {
  SimulatedSite site(yard());
  SimulatedPlayer& ada = site.join("Ada");
  SimulatedPlayer& bo = site.join("Bo");
  site.run(200);
  EXPECT_THAT(news_of(ada, News::Kind::Joined), ElementsAre("Bo"));
  EXPECT_THAT(news_of(bo, News::Kind::Joined), ElementsAre());
  bo.quit();
  site.run(200);
  EXPECT_THAT(news_of(ada, News::Kind::Left), ElementsAre("Bo"));
}

TEST(News, AHintIsGivenOnceAndAnAreaHasItsOwnTitle) {
  SimulatedSite site(
      yard(R"({"id": "wood", "position": [0, 1, -20], "trigger": {"title": "The wood", "size": [30, 2, 30],
                                                                             "effects": [{"say": "Go north.", "hint": true}]}},
                             {"id": "glade", "position": [0, 1, -12], "trigger": {"title": "The glade", "size": [9, 2, 2]}})"));
  SimulatedPlayer& ada = site.join("Ada");
  for (const auto& [yaw, title] : {std::pair{0.0F, "The wood"}, {kPi, ""}, {0.0F, "The glade"}}) {
    ada.client.set_input(Input::toward(yaw, 1));
    site.run_until([&] { return ada.status().place_title == title; });
    site.run(200);
  }
  EXPECT_THAT(news_of(ada, News::Kind::Hint), ElementsAre("Go north."));
}

TEST(Names, OneThatCannotBeSeenIsRefused) {
  SimulatedSite site(yard());
  SimulatedPlayer& ghost = site.start_player({.room = "test", .name = "\u200B\u3164 "});
  site.run_until([&] { return ghost.status().phase == Phase::Failed; });
  EXPECT_THAT(ghost.status().reason, testing::HasSubstr("visible"));
  for (const char* name : {"e\u0301", "한", "🙂", "\u200Ba"}) EXPECT_TRUE(is_visible(name)) << name;
  for (const char* name : {"", "\u00A0\u2800", "\u0301", "\U000E0041\uFE0F"}) EXPECT_FALSE(is_visible(name)) << name;
}

}  // namespace
}  // namespace dw
