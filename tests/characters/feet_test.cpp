// What is added to a clip: feet on the ground, a head that looks, springs and eyelids.

#include "troupe.h"

namespace dw {
namespace {

constexpr float kAnkleHeight = 0.08F;

struct Ground {
  const char* name;
  std::string objects;
};

std::string stairs() {
  std::string steps;
  for (int step = 1; step <= 60; ++step)
    steps += box(concat("step", step), concat("[0, 0, ", -1 - 0.35 * step, ']'), concat("[6, ", 0.3 * step, ", 0.35]"));
  return steps;
}

const Ground kGrounds[] = {
    {"Level", ""},
    {"Slope", R"({"id": "slope", "shape": "box", "position": [0, -0.1, -1], "rotation": [20, 0, 0],
                  "scale": [8, 0.2, 60]},)"},
    {"Stairs", stairs()},
    {"Platform", R"({"id": "deck", "shape": "box", "position": [0, 0.1, 0], "scale": [60, 0.2, 60],
                     "platform": {"stops": [[0, 0, 0], [15, 2, 0]], "speed": 2, "wait": 0}},)"},
};

class Treading : public Troupe, public testing::WithParamInterface<Ground> {
 protected:
  struct Tread {
    /// Metres: the most that a foot moved while it was down, and the deepest that one was in the ground.
    float slide = 0;
    float depth = 0;
    int steps = 0;
  };

  /// Of an ankle: its height over where it would stand, and where it is on what it would stand on.
  static std::pair<float, Vec3> measure(SimulatedPlayer& viewer, Vec3 ankle) {
    const OwnTraveler own = *viewer.client.own_traveler();
    const LivePlace& place = *viewer.client.live_place();
    for (const Body& deck : place.bodies()) {
      const Vec3 before = deck.pose_at(own.tick).position;
      const Vec3 local = ankle - before - (deck.pose_at(own.tick + 1).position - before) * own.blend;
      return {local.GetY() - 0.1F - kAnkleHeight, local};
    }
    const std::optional<Hit> hit =
        cast_capsule(PlaceScene(place, own.tick, ankle), {.radius = 0.01F}, ankle + Vec3(0, 1, 0), Vec3(0, -3, 0));
    return {ankle.GetY() - hit.value().point.GetY() - kAnkleHeight, ankle};
  }

  Tread watch(SimulatedPlayer& viewer, bool is_own, Millis duration) {
    constexpr float kDown = 0.012F;
    Tread tread;
    std::array<std::optional<Vec3>, 2> landed;
    play(duration, [&] {
      for (const Side side : kBothSides) {
        const auto [height, spot] = measure(viewer, seen_by(viewer, Bone::Foot, side, is_own));
        std::optional<Vec3>& first = landed[std::to_underlying(side)];
        tread.depth = std::max(tread.depth, -height);
        tread.steps += !first && height < kDown;
        first = height < kDown ? std::optional(first.value_or(spot)) : std::nullopt;
        if (first) tread.slide = std::max(tread.slide, horizontal(spot - *first).Length());
      }
    });
    return tread;
  }
};

TEST_P(Treading, APlantedFootSlidesUnderTwoCentimetres) {
  for (const auto& [effort, runs] : {std::pair(0.4F, false), {1, false}, {1, true}}) {
    SimulatedPlayer& ada = open({.objects = GetParam().objects});
    for (const float yaw : {0.0F, kPi}) {
      Input input = Input::toward(yaw, effort);
      input.run = runs;
      ada.client.set_input(input);
      const Tread walking = watch(ada, true, 2500);
      ada.client.set_input({});
      const Tread stopping = watch(ada, true, 1000);
      SCOPED_TRACE(concat("effort ", effort, runs ? ", running" : "", ", yaw ", yaw));
      EXPECT_GE(walking.steps, 4);
      EXPECT_LT(std::max(walking.slide, stopping.slide), 0.02F);
      EXPECT_LT(std::max(walking.depth, stopping.depth), 0.02F);
      for (const Side side : kBothSides) EXPECT_NEAR(measure(ada, seen_by(ada, Bone::Foot, side)).first, 0, 0.015);
    }
  }
}

TEST_P(Treading, SoDoesAnotherPlayersFoot) {
  SimulatedPlayer& ada = open({.objects = GetParam().objects}, kPoorLine);
  SimulatedPlayer& bo = enter("Bo", kPoorLine);
  stand(bo, 1, 1);
  for (SimulatedPlayer* player : {&ada, &bo}) player->client.set_input(Input::toward(0, 0.6F));
  const Tread tread = watch(bo, false, 4000);
  EXPECT_GE(tread.steps, 6);
  EXPECT_LT(tread.slide, 0.02F);
}

INSTANTIATE_TEST_SUITE_P(, Treading, testing::ValuesIn(kGrounds), [](const auto& each) { return each.param.name; });

using Finishing = Troupe;

TEST_F(Finishing, AHeadTurnsToWhoeverIsNearAndNotToOneBehind) {
  SimulatedPlayer& ada = open({});
  SimulatedPlayer& bo = enter("Bo");
  const auto yaw_with_bo_at = [&](float x, float z) {
    stand(bo, x, z);
    return JPH::RadiansToDegrees(yaw_toward(node_seen_by(ada, body.anatomy.bones[bone(Bone::Head)]).GetAxisZ()));
  };
  EXPECT_NEAR(yaw_with_bo_at(-1.5F, -1.5F), 45, 10);
  EXPECT_NEAR(yaw_with_bo_at(1.5F, -1.5F), -45, 10);
  EXPECT_NEAR(yaw_with_bo_at(0.5F, 2), 0, 5);
}

TEST_F(Finishing, AVoiceOpensItsSpeakersMouthAndMovesTheirHandsUntilItStops) {
  body.meshes[0].weights = {0};
  body.anatomy.mouth = {{0, 0, 1}};
  SimulatedPlayer& ada = open({});
  const auto mouth = [&] { return matrix_at(frame_of(ada).palette(), 65)(0, 0); };
  const auto hand = [&] {
    return node_seen_by(ada, body.anatomy.bones[bone(Bone::Hand, Side::Right)]).GetTranslation().GetY();
  };
  const float resting = hand();
  play(600, [&] { ada.presenter->hear(PlayerId{9}, 1, ada.clock()); });
  EXPECT_EQ(mouth(), 0);

  play(1500, [&] { ada.presenter->hear(ada.status().player, 0.7F, ada.clock()); });
  EXPECT_NEAR(mouth(), 0.7, 1e-3);
  EXPECT_GT(hand(), resting + 0.1F);
  play(200);
  EXPECT_EQ(mouth(), 0);
  play(1500);
  EXPECT_NEAR(hand(), resting, 0.03);
}

TEST_F(Finishing, HairTrailsBehindARunnerAndEyesBlink) {
  const auto hair = static_cast<uint32_t>(body.anatomy.bones[bone(Bone::Head)] + 1);
  body.anatomy.springs = {{.node = hair, .tail = {0, -0.3F, 0}, .drag = 0.4F}};
  body.meshes[0].weights = {0};
  body.anatomy.blink = {{0, 0, 1}};
  SimulatedPlayer& ada = open({});
  const auto trailing = [&] { return -node_seen_by(ada, hair).GetAxisY().GetZ(); };
  EXPECT_NEAR(trailing(), 0, 0.05);
  ada.client.set_input(Input::toward(0, 1));
  play(1500);
  EXPECT_GT(trailing(), 0.6F);
  ada.client.set_input({});

  int shut = 0;
  play(10'000, [&] { shut += matrix_at(frame_of(ada).palette(), 65)(0, 0) > 0.9F; });
  EXPECT_NEAR(trailing(), 0, 0.05);
  EXPECT_GE(shut, 2);
  EXPECT_LE(shut, 20);
}

}  // namespace
}  // namespace dw
