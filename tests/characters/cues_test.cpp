#include "troupe.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr const char* kChop = R"("cues": [{"id": "chop", "shared": "slash", "rate": 0.25, "mask": ["spine"],
  "markers": [{"at": 0.5, "name": "edge", "sound": "thud"}]}])";

std::string on_marker(std::string_view action = "") {
  return on_action(action, "marker({ self, player, cue, name }) { console.log(player?.name ?? self.id, cue, name); }");
}

using Cues = Troupe;

TEST_F(Cues, BeginAtOnceForTheOwnerAndOnTheDelayedTimelineForOthers) {
  SimulatedPlayer& ada = open({.extra = kChop, .script = on_marker(), .cue = "chop"}, kPoorLine);
  SimulatedPlayer& bo = enter("Bo", kPoorLine);
  stand(bo, 0, 2);
  press(ada);
  play(2 * kTickMs);
  EXPECT_EQ(playback_of(ada, ada).cue.key, cue_key("chop"));
  EXPECT_EQ(playback_of(bo, ada).cue.key, CueKey{});

  std::vector<float> shown;
  play(3500, [&] {
    if (playback_of(bo, ada).cue.weight > 0) shown.push_back(playback_of(bo, ada).cue.seconds);
  });
  ASSERT_THAT(shown, testing::Not(IsEmpty()));
  EXPECT_LT(shown.front(), 0.05F);
  EXPECT_GT(shown.back(), 2.15F);
  EXPECT_TRUE(std::ranges::is_sorted(shown));
  EXPECT_THAT(heard_by(ada), ElementsAre("thud"));
  EXPECT_THAT(heard_by(bo), ElementsAre("thud"));
  EXPECT_THAT(log(), ElementsAre("Ada chop edge"));
  EXPECT_EQ(ada.status().corrections, 0U);
}

TEST_F(Cues, ALateArrivalSeesTheRightPhaseAndHearsNothingThatIsPast) {
  SimulatedPlayer& ada = open({.extra = kChop, .cue = "chop"});
  SimulatedPlayer& bo = enter("Bo");
  play(500);
  press(ada);
  play(1500);
  SimulatedPlayer& cy = enter("Cy");
  play(250);
  EXPECT_GT(playback_of(cy, ada).cue.seconds, 1.5F);
  EXPECT_NEAR(playback_of(cy, ada).cue.seconds, playback_of(bo, ada).cue.seconds, 0.1);
  play(1000);
  EXPECT_THAT(heard_by(cy), IsEmpty());
  EXPECT_THAT(heard_by(bo), ElementsAre("thud"));
}

TEST_F(Cues, NothingHappensTwiceWhateverBefallsTheLineOrTheWorld) {
  const Play world{.extra = kChop, .script = on_marker(), .cue = "chop"};
  for (uint64_t seed = 1; seed <= 8; ++seed) {
    Random random(seed);
    SimulatedPlayer& ada = open(world, kPoorLine);
    SimulatedPlayer& bo = enter("Bo", kPoorLine);
    play(500);
    press(ada);
    play(random.between(200, 1400));
    // A second press is too early to count.
    press(ada);
    if (seed % 4 == 0) bo.cut();
    if (seed % 4 == 1) ada.stall(random.between(100, 500));
    if (seed % 4 == 2) bo.stall(random.between(100, 500));
    if (seed % 4 == 3) {
      Play edited = world;
      edited.objects = box("new", "[9, 0, 9]", "1");
      must(site->propose(text_of(edited, site->shelf)));
    }
    play(4000);
    EXPECT_THAT(log(), ElementsAre("Ada chop edge")) << seed;
    EXPECT_THAT(heard_by(ada), ElementsAre("thud")) << seed;
    EXPECT_LE(heard_by(bo).size(), 1U) << seed;
  }
}

TEST_F(Cues, RootMotionIsPredictedAndStopsAtAWall) {
  SimulatedPlayer& ada = open({.objects = box("wall", "[0, 1, -5]", "[4, 2, 0.2]"), .cue = "roll"}, kPoorLine);
  press(ada);
  float stray = 0;
  play(1500, [&] { stray = std::max(stray, horizontal(seen_by(ada, Bone::Hips) - ada.position()).Length()); });
  EXPECT_NEAR(ada.position().GetZ(), -3.2, 0.2);
  EXPECT_LT(stray, 0.25F);
  press(ada);
  play(1500);
  EXPECT_NEAR(ada.position().GetZ(), -4.9 + kTravelerCapsule.radius, 0.05);
  EXPECT_EQ(ada.status().corrections, 0U);
}

TEST_F(Cues, APlayerBeginsOnlyEmotesAndActionsAndMovingEndsADance) {
  SimulatedPlayer& ada = open({.script = on_action("player.setMovement({ stunned: true });")});
  EXPECT_EQ(ada.status().emotes.size(), 8U);
  ada.client.emote("roll");
  play(200);
  EXPECT_EQ(ada.status().cue, "");
  ada.client.emote("dance");
  play(5000);
  EXPECT_EQ(ada.status().cue, "dance");
  ada.client.set_input(Input::toward(0, 1));
  play(200);
  EXPECT_EQ(ada.status().cue, "");
  act(ada);
  ada.client.emote("wave");
  play(200);
  EXPECT_EQ(ada.status().cue, "");
}

TEST_F(Cues, AScriptPlaysThemOnTravelersAndNpcs) {
  SimulatedPlayer& ada = open(
      {.objects = R"({"id": "imp", "model": "hero", "position": [0, 0, -3], "npc": {"name": "Imp"},
                      "script": {"id": "main"}},)",
       .extra = kChop,
       .script = on_marker("if (self.id === 'game') (name === 'go' ? player : room.object('imp')).play('chop');")});
  press(ada);
  play(300);
  EXPECT_EQ(ada.status().cue, "chop");
  play(3000);
  EXPECT_THAT(log(), ElementsAre("Ada chop edge", "Ada chop edge"));

  press(ada, "other");
  // An NPC's palette comes before the travelers'.
  float highest = 0;
  play(3000, [&] { highest = std::max(highest, seen_by(ada, Bone::Hand, Side::Right).GetY()); });
  EXPECT_GT(highest, 1.3F);
  EXPECT_THAT(log(), ElementsAre("imp chop edge"));
  EXPECT_THAT(heard_by(ada), ElementsAre("thud", "thud"));
}

}  // namespace
}  // namespace dw
