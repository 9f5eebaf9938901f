// Bots try what is solid and what moves in the zoo, as its plaques tell them to.

#include "games/zoo.h"
#include "physics/motor.h"

namespace dw {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST_F(Zoo, APlaqueHasPagesAndTheUnseenPaneIsSolid) {
  ada.approach("welcome-plaque", "Read about the zoo");
  EXPECT_THAT(ada.take_words(), AllOf(HasSubstr("Each bay shows"), HasSubstr("All of it is data")));
  visit(ada, kShapesBay, -2.2F);
  EXPECT_FALSE(ada.tries(kShapesBay(-2.2F, 0), Pace::Run, 3000));
  ada.go({kShapesBay(-0.5F, 2), kShapesBay(-0.5F, 0), kShapesBay(-2.2F, 0)});
}

TEST_F(Zoo, OneDoorSwingsByHandAndAnotherSlidesForSixSeconds) {
  visit(ada, kDoorsBay, -3);
  ada.go({kDoorsBay(-3, 0.3F)});
  ada.choose("Close swing door");
  site.run(1000);
  EXPECT_FALSE(ada.tries(kDoorsBay(-2.8F, -4), Pace::Walk, 3000));
  ada.choose("Open swing door");
  ada.go({kDoorsBay(-2.8F, -4), kDoorsBay(-2.8F, 0), kDoorsBay(0, 0)});

  EXPECT_FALSE(ada.tries(kDoorsBay(0, -3), Pace::Walk, 2000));
  ada.choose("Try the sliding door");
  ada.go({kDoorsBay(0.2F, 0.8F)});
  ada.choose("Press the blue button");
  EXPECT_THAT(ada.take_words(), AllOf(HasSubstr("no handle"), HasSubstr("[click]")));
  ada.go({kDoorsBay(0, -3.3F)});
  site.run(7000);
  EXPECT_FALSE(ada.tries(kDoorsBay(0, 0), Pace::Walk, 2000));
  ada.approach("sliding-door-inner-button", "Press the blue button");
  ada.go({kDoorsBay(0, 0)});
}

TEST_F(Zoo, TheLiftCarriesOneAndWillNotCrushAnother) {
  const auto lift_height = [&] { return ada.sees("balcony-lift").GetY(); };
  for (Pilot* pilot : {&ada, &bo}) {
    visit(*pilot, kLiftsBay);
    pilot->go({kLiftsBay(0, -1.6F), kLiftsBay(-3.6F, -1.6F)});
  }
  ada.wait_until("see the lift up", [&] { return lift_height() > 2.39F; });
  ada.wait_until("see the lift down", [&] { return lift_height() < 0.13F; });
  ada.go({kLiftsBay(-3.6F, -3.6F)});
  ada.wait_until("be lifted", [&] { return lift_height() > 2.39F; });
  bo.go({kLiftsBay(-3.6F, -3.6F)});
  ada.go({kLiftsBay(0, -3.6F)});
  EXPECT_NEAR(ada.position().GetY(), 2.5F + kFeetOffset, 0.05);

  site.run(8000);
  EXPECT_THAT(ada.status().blocked, ElementsAre("balcony-lift"));
  EXPECT_GT(lift_height(), 1.5F);
  bo.go({kLiftsBay(-3.6F, -1.6F)});
  ada.wait_until("see the lift down", [&] { return lift_height() < 0.13F; });
  EXPECT_THAT(ada.status().blocked, IsEmpty());
}

TEST_F(Zoo, TheBeltLeadsToAPadThatThrowsOneOnToTheBalcony) {
  visit(ada, kLiftsBay, 2);
  ada.go({kLiftsBay(2, 2.4F), kLiftsBay(2.8F, 2.4F)});
  ada.wait_until("land on the balcony", [&] { return ada.status().grounded && ada.position().GetY() > 3; });
  EXPECT_EQ(ada.status().corrections, 0U);
}

TEST_F(Zoo, TheShuttleWaitsForItsButtonAndTakesItsPilotAlong) {
  visit(ada, kLiftsBay, -2);
  ada.go({kLiftsBay(-2, 1)});
  visit(bo, kLiftsBay, -3);
  const Vec3 home = ada.sees("shuttle");
  const Vec3 seat = ada.position() - home;
  site.run(3000);
  EXPECT_EQ(ada.sees("shuttle"), home);

  bo.choose("Start or stop the shuttle");
  ada.wait_until("reach the far stop", [&] { return (ada.sees("shuttle") - home).Length() > 5.99F; });
  EXPECT_LT((ada.position() - ada.sees("shuttle") - seat).Length(), 0.02F);
  ada.approach("shuttle-pilot", "Talk to Pilot");
  EXPECT_THAT(ada.take_words(), HasSubstr("where the shuttle goes"));

  bo.choose("Start or stop the shuttle");
  site.run(10'000);
  const Vec3 stopped = bo.sees("shuttle");
  site.run(3000);
  EXPECT_EQ(bo.sees("shuttle"), stopped);
}

TEST_F(Zoo, PropsArePushedThrownAndFoundThereAfterACrash) {
  visit(ada, kPropsBay);
  const Vec3 puck = ada.sees("ice-puck");
  ada.go({kPropsBay(0, 2.9F)});
  ada.choose_other("Push ice puck");
  bo.wait_until("see the puck slide", [&] { return (bo.sees("ice-puck") - puck).Length() > 1.5F; });

  ada.go({kPropsBay(-2.5F, 2)});
  ada.approach("toy-block-3", "Pick up toy block");
  ada.go({kPropsBay(-2.5F, 3)});
  ada.choose_other("Throw toy block");
  site.run(20'000);
  const Vec3 rest = bo.sees("toy-block-3");
  EXPECT_GT(rest.GetX(), ada.position().GetX() + 2);
  EXPECT_NEAR(rest.GetY(), 0.3F, 0.05);

  site.crash();
  Pilot cy(site, "Cy");
  EXPECT_TRUE(cy.sees("toy-block-3").IsClose(rest, 1e-4F));
}

TEST_F(Zoo, BallsSpawnUpToTheirLimitAndAreClearedAway) {
  visit(ada, kPropsBay, 1.6F);
  ada.go({kPropsBay(1.6F, 3)});
  for (size_t presses = 1; presses <= 8; ++presses) {
    ada.choose("Drop a ball");
    EXPECT_EQ(bo.count_spawned("bouncy-ball"), std::min<size_t>(presses, 6));
  }
  ada.go({kPropsBay(3.8F, 3)});
  ada.choose("Clear the balls away");
  EXPECT_EQ(bo.count_spawned("bouncy-ball"), 0U);
  ada.choose("Look at the red button");
}

TEST_F(Zoo, TheCageStaysOpenWhileAnyoneIsOnThePlate) {
  const Spot plate = kTriggersBay(-2.5F, 2);
  const Spot inside = kTriggersBay(-2.5F, -3.2F);
  const Spot outside = kTriggersBay(-2.5F, 0);
  visit(bo, kTriggersBay);
  bo.go({kTriggersBay(0, 0), outside});
  EXPECT_FALSE(bo.tries(inside, Pace::Walk, 2000));

  visit(ada, kTriggersBay, -2.5F);
  ada.go({plate});
  site.run(5000);
  bo.go({inside, outside});
  EXPECT_THAT(bo.take_words(), HasSubstr("the first to get in"));
  bo.go({inside});
  EXPECT_THAT(bo.take_words(), Not(HasSubstr("the first to get in")));

  ada.quit();
  site.run(4000);
  EXPECT_FALSE(bo.tries(outside, Pace::Walk, 2000));
  bo.approach("cage-release", "Let yourself out");
  bo.go({outside});
}

TEST_F(Zoo, ASpawnedPlatformLiftsItsRiderAndThenDropsThem) {
  visit(ada, kTriggersBay, 2);
  ada.go({kTriggersBay(2, 2), kTriggersBay(2.4F, -2)}, Pace::Run);
  EXPECT_EQ(bo.count_spawned("hover-disc"), 1U);
  ada.wait_until("be lifted", [&] { return ada.position().GetY() > 3.2F + kFeetOffset; });
  ada.wait_until("see the disc go", [&] { return ada.count_spawned("hover-disc") == 0; }, 20'000);
  site.run(2000);
  EXPECT_NEAR(ada.position().GetY(), kFeetOffset, 0.05);
}

}  // namespace
}  // namespace dw
