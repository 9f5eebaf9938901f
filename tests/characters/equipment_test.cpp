#include "troupe.h"

namespace dw {
namespace {

using testing::ElementsAre;

/// It points ahead of a hand that hangs.
std::string sword(std::string_view more = "") {
  return concat(R"("attachments": [{"id": "sword", "node": "rightHand", )", more,
                R"("parts": [{"shape": "box", "position": [0, 0, 0.55], "scale": [0.05, 0.05, 1.1]}]}])");
}

/// Out of a body's reach, on a post.
constexpr const char* kVase = R"(
  {"id": "post", "shape": "box", "position": [0, 0.5, -1.3], "scale": [0.2, 1, 0.2]},
  {"id": "vase", "shape": "box", "position": [0, 1.3, -1.3], "scale": [0.18, 0.6, 0.18],
   "prop": {"name": "vase", "mass": 1, "reach": 0.5}},)";

class Wielding : public Troupe {
 protected:
  SimulatedPlayer& arm(Play world) {
    world.objects += equipment("sword");
    SimulatedPlayer& ada = open(world);
    ada.client.interact();
    play(300);
    if (!ada.status().satchel.at(0).carried) ada.client.act(Equip{"sword"});
    play(300);
    return ada;
  }

  static float height_of_vase(const SimulatedPlayer& player) {
    const LivePlace& place = *player.client.live_place();
    return place.resolve(place.find_prop("vase")->state.placement, player.client.own_traveler()->tick).position.GetY();
  }
};

TEST_F(Wielding, ASwingKnocksAPropDownUnlessAWallOrTheWorldForbids) {
  const auto height_after_a_swing = [&](std::string_view more, std::string_view wall = "") {
    SimulatedPlayer& ada = arm({.objects = concat(kVase, wall), .traveler = sword(more), .cue = "slash"});
    EXPECT_NEAR(height_of_vase(ada), 1.3, 0.02);
    press(ada);
    play(2500);
    return height_of_vase(ada);
  };
  EXPECT_LT(height_after_a_swing(""), 0.4F);
  EXPECT_NEAR(height_after_a_swing(R"("pushes": false,)"), 1.3, 0.02);
  EXPECT_NEAR(height_after_a_swing("", box("wall", "[0, 2, -0.8]", "[6, 4, 0.1]")), 1.3, 0.02);
}

TEST_F(Wielding, AScriptLearnsWhereTheBladeIsAndWhatItMet) {
  SimulatedPlayer& ada = arm({.objects = R"(
    {"id": "near", "shape": "box", "position": [0, 1, -1.3], "scale": [0.3, 2, 0.3], "collision": "none", "dynamic": true},
    {"id": "far", "shape": "box", "position": [0, 1, -2.5], "scale": [0.3, 2, 0.3], "dynamic": true},)",
                              .traveler = sword(),
                              .script = on_action("", R"(marker({ player }) {
      const { from, to } = player.volume('sword');
      console.log(Math.hypot(...to.map((x, axis) => x - from[axis])).toFixed(1));
      const { objects, players } = player.touching('sword');
      console.log([...objects.map(({ id }) => id), ...players.map(({ name }) => name)].join());
    })"),
                              .cue = "slash"});
  stand(enter("Bo"), 0.7F, -1.1F);
  press(ada);
  play(1000);
  EXPECT_THAT(log(), ElementsAre(testing::AnyOf("1.0", "1.1"), "near,Bo"));
}

TEST_F(Wielding, InFirstPersonTheItemIsInViewAndNeverInAWall) {
  camera = {.pitch = 0, .is_first_person = true};
  SimulatedPlayer& ada =
      arm({.objects = box("wall", "[0, 2, -2.1]", "[6, 4, 0.2]"), .traveler = sword(), .cue = "slash"});
  ada.client.set_input(Input::toward(0, 1));
  play(1500);
  ada.client.set_input({});
  const auto blade = [&] {
    const std::vector<Drawn> drawn = drawn_in(frame_of(ada));
    return std::ranges::min(drawn, {}, [](const Drawn& each) { return std::abs(each.matrix.GetDeterminant3x3()); })
        .matrix;
  };
  const Vec3 eye = from_view(frame_of(ada).camera()->position());
  EXPECT_NEAR(eye.GetY(), 1.4, 0.1);
  const Vec3 sight = blade().GetTranslation() - eye;
  EXPECT_LT(std::abs(sight.GetY()), -0.5F * sight.GetZ());
  EXPECT_LT(std::abs(sight.GetX()), -0.9F * sight.GetZ());
  EXPECT_EQ(frame_of(ada).palette()->size(), 0U);

  press(ada);
  play(800, [&] { ASSERT_GT(AABox(Vec3::sZero(), 0.5F).Transformed(blade()).mMin.GetZ(), -2); });
}

}  // namespace
}  // namespace dw
