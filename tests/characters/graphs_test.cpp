#include "troupe.h"

namespace dw {
namespace {

using testing::ElementsAre;

using Graphs = Troupe;

TEST_F(Graphs, AHumanoidWithNoClipsJumpsFallsLandsClimbsAndCarries) {
  SimulatedPlayer& ada = open({.objects = R"(
    {"id": "crate", "shape": "box", "position": [1, 0.2, -0.6], "scale": 0.4, "prop": {"name": "crate"}},
    {"id": "rungs", "shape": "box", "position": [0, 5, -4], "scale": [1, 10, 0.2], "ladder": {}},)"});
  EXPECT_EQ(states_of(ada), "ground+free");
  ada.client.set_input({.jump = true});
  ada.client.set_input({});
  EXPECT_THAT(states_over(ada, 1500), testing::IsSupersetOf({"jump+free", "fall+free", "land+free", "ground+free"}));
  EXPECT_EQ(states_of(ada), "ground+free");

  const float hanging = seen_by(ada, Bone::Hand).GetY();
  ada.client.interact();
  play(600);
  EXPECT_EQ(states_of(ada), "ground+carry");
  EXPECT_GT(seen_by(ada, Bone::Hand).GetY(), hanging + 0.15F);

  ada.client.set_input(Input::toward(0, 1));
  play(2500);
  EXPECT_EQ(states_of(ada), "climb+free");
  EXPECT_GT(ada.position().GetY(), 2);
}

TEST_F(Graphs, FeetStepTheWayThatAStraferGoes) {
  SimulatedPlayer& ada = open({});
  for (const float yaw : {0.0F, kPi / 2, kPi, -kPi / 2}) {
    Input input = Input::toward(yaw, 1);
    input.facing = Input::heading_of(0);
    ada.client.set_input(input);
    play(600);
    AABox swept;
    play(1000, [&] { swept.Encapsulate(seen_by(ada, Bone::Foot) - seen_by(ada, Bone::Hips)); });
    const Vec3 way = yaw_rotation(yaw).RotateAxisZ().Abs();
    EXPECT_GT(swept.GetSize().Dot(way), 0.4F) << yaw;
    EXPECT_LT(swept.GetSize().Dot(Vec3(1, 0, 1) - way), 0.2F) << yaw;
    EXPECT_NEAR(ada.status().yaw, 0, 0.01);
  }
  EXPECT_EQ(ada.status().corrections, 0U);
}

TEST_F(Graphs, AWorldsOwnStatesFollowSpeedStanceAndTheEndOfAClip) {
  SimulatedPlayer& ada = open({.traveler = R"("graph": {
    "states": [{"id": "calm", "shared": "idle"}, {"id": "hasty", "shared": "run"},
               {"id": "sorry", "shared": "bow", "loop": false}, {"id": "down", "shared": "collapse", "loop": false}],
    "transitions": [{"to": "down", "stance": "beaten"}, {"from": ["down"], "to": "calm", "stance": "none"},
                    {"from": ["calm"], "to": "hasty", "faster": 2}, {"from": ["hasty"], "to": "sorry", "slower": 1},
                    {"from": ["sorry"], "to": "calm", "when": ["finished"]}]})",
                               .script = on_action("player.setLook({ stance: name === 'go' ? 'beaten' : null });")});
  play(1000);
  ada.client.set_input(Input::toward(0, 1));
  EXPECT_THAT(states_over(ada, 1000), ElementsAre("calm", "hasty"));
  ada.client.set_input({});
  EXPECT_THAT(states_over(ada, 3000), ElementsAre("hasty", "sorry", "calm"));
  press(ada);
  EXPECT_THAT(states_over(ada, 2000), ElementsAre("calm", "down"));
  EXPECT_LT(seen_by(ada, Bone::Head).GetY(), 0.4F);
  press(ada, "other");
  EXPECT_THAT(states_over(ada, 500), ElementsAre("down", "calm"));
}

TEST_F(Graphs, AMaskedLayerMovesOnlyItsBonesAndAnAdditiveOneKeepsWhatIsUnder) {
  camera.fixed_seconds = 0;
  const auto pose_under = [&](std::string_view layers) {
    SimulatedPlayer& ada = open({.traveler = concat(R"("graph": {"layers": [)", layers, "]}")});
    return std::tuple(seen_by(ada, Bone::Hand), seen_by(ada, Bone::Hand, Side::Right), seen_by(ada, Bone::Head));
  };
  const auto [left, right, head] = pose_under("");
  const std::string cheer = R"({"mask": ["leftUpperArm"], "states": [{"id": "up", "shared": "cheer", "pose": 0.2}]})";
  const auto [raised, same_right, same_head] = pose_under(cheer);
  EXPECT_GT(raised.GetY(), left.GetY() + 0.8F);
  EXPECT_TRUE(same_right.IsClose(right, 1e-4F) && same_head.IsClose(head, 1e-4F));

  const auto [still_raised, unused, recoiled] =
      pose_under(cheer + R"(, {"additive": true, "states": [{"id": "hurt", "shared": "hit", "pose": 0.2}]})");
  EXPECT_GT(still_raised.GetY(), left.GetY() + 0.7F);
  EXPECT_GT(recoiled.GetZ(), head.GetZ() + 0.05F);
}

TEST_F(Graphs, AHumanoidWithThePlainClipsGetsNothingAdded) {
  body.clips = {swing_clip("idle", 65, Vec3::sAxisX(), 0), swing_clip("walk", 65, Vec3::sAxisX(), 0.01F)};
  SimulatedPlayer& ada = open({.traveler = R"("clips": {"idle": "idle", "walk": "walk"})"});
  stand(enter("Bo"), 1, -1);
  EXPECT_THAT(ada.status().emotes, testing::IsEmpty());
  for (const Joint& joint : body.skins[0].joints) {
    const Vec3 rest = -joint.inverse_bind.GetTranslation() * Vec3(-1, 1, -1);
    EXPECT_TRUE(node_seen_by(ada, joint.node).GetTranslation().IsClose(rest, JPH::Square(0.02F))) << joint.node;
  }
}

TEST_F(Graphs, AFaultNamesItsCause) {
  const std::pair<const char*, const char*> faults[] = {
      {R"("graph": {"states": [{"id": "a", "shared": "idle"}], "transitions": [{"to": "b"}]})", "transitions[0].to"},
      {R"("graph": {"states": [{"id": "a", "shared": "moonwalk"}]})", "moonwalk"},
      {R"("graph": {"states": [{"id": "a"}, {"id": "a"}]})", "states[1]"},
      {R"("graph": {"layers": [{"mask": ["wing"], "states": [{"id": "a"}]}]})", "wing"},
      {R"("graph": {"layers": [{"states": [{"id": "a"}]}, {"states": [{"id": "a"}]}, {"states": [{"id": "a"}]}]})",
       "at most 2"},
      {R"("graph": {"states": [{"id": "a", "blend": [{"shared": "walk", "speed": 1}, {"shared": "jog", "speed": 1}]}]})",
       "of an earlier one"},
      {R"("clips": {"model": "column", "idle": "idle"})", "the clip's model is not a humanoid"},
      {R"("bones": {"leftFoot": "none"})", "it has no bone \"leftFoot\""},
      {R"("bones": {"leftFoot": "rightFoot"})", "is not inside"},
  };
  for (const auto& [keys, cause] : faults) {
    const Result<CompiledWorld> world = compile({.traveler = keys});
    EXPECT_THAT(world ? "" : world.error().message, testing::HasSubstr(cause)) << keys;
  }
}

}  // namespace
}  // namespace dw
