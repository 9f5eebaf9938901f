#include "troupe.h"

namespace dw {
namespace {

constexpr const char* kStool =
    R"("id": "stool", "shape": "box", "position": [0, 0.35, -1], "scale": 0.5, "seat": {"name": "stool", "yaw": 90})";

using Seats = Troupe;

TEST_F(Seats, SittingIsPredictedAndMovingStandsUp) {
  SimulatedPlayer& ada = open({.objects = concat('{', kStool, "},")}, kPoorLine);
  SimulatedPlayer& bo = enter("Bo");
  stand(bo, 0.8F, 0);
  EXPECT_EQ(ada.status().prompt, "Sit on stool");
  ada.client.interact();
  play(2 * kTickMs);
  EXPECT_TRUE(ada.status().is_seated);
  play(1000);
  EXPECT_EQ(states_of(ada), "sit+free");
  EXPECT_NEAR(ada.status().yaw, kPi / 2, 0.01);
  for (const auto& [viewer, is_own] : {std::pair(&ada, true), {&bo, false}}) {
    const Vec3 hip = seen_by(*viewer, Bone::UpperLeg, Side::Left, is_own);
    EXPECT_NEAR(hip.GetY(), 0.68, 0.04);
    EXPECT_LT(seen_by(*viewer, Bone::LowerLeg, Side::Left, is_own).GetX(), hip.GetX() - 0.35F);
  }
  EXPECT_EQ(bo.status().prompt, std::nullopt);

  ada.client.set_input(Input::toward(kPi / 2, 1));
  play(1000);
  EXPECT_EQ(states_of(ada), "ground+free");
  EXPECT_NEAR(ada.position().GetY(), kFeetOffset, 0.02);
  EXPECT_EQ(bo.status().prompt, "Sit on stool");
  EXPECT_EQ(ada.status().corrections, 0U);
}

TEST_F(Seats, OfTwoWhoSitAtOnceOneGetsIt) {
  SimulatedPlayer& ada = open({.objects = concat('{', kStool, "},")}, kPoorLine);
  SimulatedPlayer& bo = enter("Bo", kPoorLine);
  stand(bo, 0.8F, 0);
  ada.client.interact();
  bo.client.interact();
  play(1000);
  EXPECT_NE(ada.status().is_seated, bo.status().is_seated);
}

TEST_F(Seats, OneOnAPlatformCarriesItsSitterForEveryoneToSee) {
  SimulatedPlayer& ada = open({.objects = concat(R"({"id": "ferry", "parts": [{"shape": "box", "scale": [30, 0.2, 30]}],
    "platform": {"stops": [[0, 0, 0], [8, 0.5, 0]], "speed": 2, "wait": 9}}, {"parent": "ferry", )",
                                                 kStool, "},")},
                              kPoorLine);
  SimulatedPlayer& bo = enter("Bo", kPoorLine);
  stand(bo, 0, 2);
  ada.client.interact();
  play(600);
  const auto apart = [&] { return seen_by(bo, Bone::Hips, Side::Left, false) - seen_by(bo, Bone::Hips); };
  const Vec3 before = apart();
  play(6000, [&] { ASSERT_LT((apart() - before).Length(), 0.04F); });
  EXPECT_TRUE(ada.status().is_seated);
  EXPECT_NEAR(ada.position().GetX(), 8, 0.05);
  EXPECT_EQ(ada.status().corrections, 0U);
}

TEST_F(Seats, ASitterIsFreeToWalkAfterACrashOrATeleport) {
  for (const bool crashes : {true, false}) {
    // Its sitter is inside its collision, as on a bench with a back.
    SimulatedPlayer& ada = open({.objects = R"({"id": "bench", "shape": "box", "position": [0, 0.45, -1],
      "scale": [1.7, 0.9, 0.5], "seat": {"position": [0, 0, 0]}},)",
                                 .script = on_action("player.teleport([5, 0, 5]);")});
    ada.client.interact();
    play(3000);
    ASSERT_TRUE(ada.status().is_seated);
    crashes ? site->crash() : press(ada);
    play(6000);
    if (!crashes) EXPECT_TRUE(horizontal(ada.position()).IsClose(Vec3(5, 0, 5), 0.01F));
    stand(ada, 4, -1);
    EXPECT_TRUE(ada.position().IsClose(Vec3(4, kFeetOffset, -1), 0.01F)) << crashes;
  }
}

TEST_F(Seats, AScriptSeatsATravelerAndARevisionMovesOrRemovesTheSeat) {
  Play world{.objects = concat('{', kStool, "},"),
             .script = on_action("name === 'go' ? player.sit(room.object('stool')) : console.log(player.seat?.id);")};
  SimulatedPlayer& ada = open(world);
  act(ada);
  act(ada, "other");
  EXPECT_THAT(log(), testing::ElementsAre("stool"));

  world.objects.replace(world.objects.find("-1]"), 2, "-6");
  site->apply(text_of(world, site->shelf));
  play(500);
  EXPECT_TRUE(ada.status().is_seated);
  EXPECT_NEAR(ada.position().GetZ(), -6, 0.01);
  site->apply(text_of({}, site->shelf));
  play(1000);
  EXPECT_FALSE(ada.status().is_seated);
  EXPECT_NEAR(ada.position().GetY(), kFeetOffset, 0.02);
}

}  // namespace
}  // namespace dw
