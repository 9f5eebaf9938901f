// Bots try the zoo's gear, story and portals, as its plaques tell them to.

#include "games/zoo.h"

namespace dw {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class ZooStory : public Zoo {
 protected:
  static void take_gear(Pilot& pilot) {
    visit(pilot, kGearBay);
    pilot.approach("compass", "Take compass");
    pilot.approach("scanner", "Take scanner");
    pilot.go({kGearBay(0, 1.5F), kGearBay(0, -1.4F)});
  }

  static void enter_observatory(Pilot& pilot) {
    pilot.go({{0, pilot.position().GetZ()}, {0, -38}}, Pace::Run);
    pilot.vanish_toward({0, -45});
  }
};

TEST_F(ZooStory, TokensFromUpTheLadderChangeTheOrbsMood) {
  // Round the portal, which stands in the avenue.
  ada.go({{0, ada.position().GetZ()}, {0, -38}, {-3.5F, -40}, kScriptsBay(3, 4.5F)}, Pace::Run);
  ada.go({kScriptsBay(3, -3)});
  ada.choose("Take three tokens");
  ada.go({kScriptsBay(0, -3), kScriptsBay(-1, -1.2F)});
  ada.choose("Change its mood");
  EXPECT_THAT(ada.status().satchel, ElementsAre(testing::Field(&SatchelItem::count, 1U)));
  EXPECT_EQ(site.stored_state().all<Look>().size(), 2U);
  EXPECT_EQ(site.stored_state().all<Spawned>().size(), 2U);
  ada.go({kScriptsBay(1, 0), kScriptsBay(2, 3)});
  site.run(300);
  EXPECT_THAT(site.stored_state().all<Spawned>(), IsEmpty());
}

TEST_F(ZooStory, TheCompassAndTheScannerShareTheHand) {
  take_gear(ada);
  EXPECT_THAT(bo.sees_carried(), IsEmpty());
  ada.carry("compass");
  EXPECT_THAT(bo.sees_carried(), ElementsAre("compass-in-hand"));
  ada.choose("Look at the specimen");
  ada.carry("scanner");
  EXPECT_THAT(bo.sees_carried(), ElementsAre("scanner-in-hand"));

  ada.choose("Scan the specimen");
  EXPECT_THAT(bo.take_words(), AllOf(HasSubstr("First scan logged"), Not(HasSubstr("Two cones"))));
  ada.choose("Scan the specimen");
  EXPECT_THAT(bo.take_words(), Not(HasSubstr("First scan logged")));
  ada.stow("scanner");
  EXPECT_THAT(bo.sees_carried(), IsEmpty());
  EXPECT_TRUE(ada.has("compass") && ada.has("scanner"));
}

TEST_F(ZooStory, TheCompassStaysWithAnAbsentOwnerUntilTheButtonCallsItBack) {
  take_gear(ada);
  ada.carry("compass");
  ada.quit();
  site.run(31'000);
  ada.come_back();
  EXPECT_TRUE(ada.has("compass"));
  EXPECT_FALSE(ada.has("scanner"));
  EXPECT_THAT(bo.sees_carried(), ElementsAre("compass-in-hand"));

  visit(bo, kGearBay, -2.5F);
  bo.approach("gear-reset", "Put the gear back");
  EXPECT_THAT(ada.status().satchel, IsEmpty());
  EXPECT_THAT(bo.sees_carried(), IsEmpty());
  bo.approach("compass", "Take compass");
}

TEST_F(ZooStory, TheCuratorsErrandEarnsABadgeThatIsWornBesideTheGear) {
  visit(bo, kDoorsBay, 3);
  bo.approach("staff-door", "Try the staff door");
  visit(ada, kStoryBay, -1);
  ada.approach("curator", "Ask for the staff pass");
  visit(ada, kDoorsBay, 3);
  ada.approach("staff-door", "Open staff door");
  ada.approach("brass-token", "Take brass token");
  visit(ada, kStoryBay, 1);
  ada.approach("wishing-well", "Toss the token in");
  EXPECT_THAT(ada.take_words(), AllOf(HasSubstr("[splash]"), HasSubstr("Your wish is made")));
  EXPECT_FALSE(ada.has("brass token"));

  ada.go({kStoryBay(0, 0)});
  ada.approach("curator", "Tell the curator about your wish");
  ada.wait_until("be given the badge", [&] { return ada.has("visitor's badge"); });
  take_gear(ada);
  ada.carry("badge");
  ada.carry("scanner");
  EXPECT_THAT(bo.sees_carried(), testing::UnorderedElementsAre("badge-on-chest", "scanner-in-hand"));
  bo.approach("brass-token", "Take brass token");
}

TEST_F(ZooStory, TheZooIsDeclaredOpenOnceEvenAcrossACrash) {
  visit(ada, kStoryBay, 3.8F);
  ada.choose("Declare the zoo open");
  EXPECT_THAT(bo.take_words(), HasSubstr("The zoo is open!"));
  site.crash();
  ada.choose("Look at the pink button");
  EXPECT_THAT(ada.take_words(), HasSubstr("someone has pressed it"));
}

TEST_F(ZooStory, PortalsLeadToTheObservatoryAndOneWaitsForTheScan) {
  enter_observatory(bo);
  EXPECT_EQ(bo.status().place, "observatory");
  bo.go({{4, 7.5F}, {4, -6}});
  bo.go({{11.5F, -3.3F}, {7, -4.9F}});
  EXPECT_LT(bo.position().GetY(), 1);

  take_gear(ada);
  ada.carry("scanner");
  ada.choose("Scan the specimen");
  bo.vanish_toward({11.5F, -3.3F});
  EXPECT_GT(bo.position().GetY(), 6);
  bo.vanish_toward({0, -40});
  EXPECT_NEAR(bo.position().GetZ(), 7.5, 1);

  bo.vanish_toward({0, 15});
  EXPECT_EQ(bo.status().place, "concourse");
  EXPECT_THAT(bo.sees_carried(), ElementsAre("scanner-in-hand"));
}

}  // namespace
}  // namespace dw
