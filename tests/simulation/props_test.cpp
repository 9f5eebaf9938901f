// Without a solver, as in a solo journey. Tumbling is tested with the server's solver.

#include "yard.h"

namespace dw {
namespace {

using enum HandleProp::Move;

std::string crate(std::string_view id, std::string_view position) {
  return concat(R"({"id": ")", id, R"(", "shape": "box", "scale": 0.5, "position": )", position,
                R"(, "prop": {"name": "crate"}},)");
}

class Props : public Yard {
 protected:
  Simulation holding(std::string_view more = "") {
    Simulation simulation = with_ada(concat(crate("crate", "[0, 0.25, -1]"), more));
    put(simulation, kAda, 0, 0);
    must(act(simulation, HandleProp{"crate", Lift}));
    return simulation;
  }
};

TEST_F(Props, OneIsCarriedAndSetDownOnTheGroundAhead) {
  Simulation simulation = holding();
  EXPECT_EQ(prompt(simulation), "Set down crate");
  play(simulation, Input::toward(kPi / 2, 1), 120);
  must(act(simulation, HandleProp{"crate", SetDown}));

  const Vec3 expected(where(simulation).GetX() - kTravelerCapsule.radius - 0.35F, 0.25F, where(simulation).GetZ());
  EXPECT_TRUE(prop_position(simulation, "crate").IsClose(expected, 0.0004F));
  EXPECT_EQ(prompt(simulation), "Pick up crate");
  EXPECT_EQ(reopened(simulation).saved(), simulation.saved());
}

TEST_F(Props, EachHasOneHolderAndEachTravelerOnePairOfHands) {
  Simulation simulation = holding(crate("other", "[1, 0.25, 0]"));
  put(simulation, kBo, 0, -2);
  EXPECT_THAT(act(simulation, HandleProp{"crate", Lift}, kBo), FailsWith(ErrorCode::Conflict, "someone else"));
  EXPECT_THAT(act(simulation, HandleProp{"crate", Throw}, kBo), FailsWith(ErrorCode::Invalid, "not holding"));
  EXPECT_THAT(act(simulation, HandleProp{"other", Lift}), FailsWith(ErrorCode::Conflict, "hands are full"));
  EXPECT_THAT(act(simulation, HandleProp{"other", Push}, kBo), FailsWith(ErrorCode::Invalid, "pick it up"));
}

TEST_F(Props, NoneIsSetDownThroughAWallOrOverAnEdge) {
  Simulation simulation = holding(box("wall", "[9, 1, -0.6]", "[2, 2, 0.2]"));
  for (const auto& [x, z] : {std::pair{9.F, 0.F}, {0.F, -49.8F}}) {
    put(simulation, kAda, x, z);
    EXPECT_THAT(act(simulation, HandleProp{"crate", SetDown}), FailsWith(ErrorCode::Invalid, "no room"));
  }
}

TEST_F(Props, TheyStack) {
  Simulation simulation = holding(crate("other", "[9, 0.25, -0.7]"));
  put(simulation, kAda, 9, 0);
  must(act(simulation, HandleProp{"crate", SetDown}));
  EXPECT_NEAR(prop_position(simulation, "crate").GetY(), 0.75, 0.01);
}

TEST_F(Props, OneSetDownOnAFerryRidesAlong) {
  Simulation simulation = with_ada(concat(kFerryUnderSpawn, crate("crate", "[0, 0.45, -1]")));
  put(simulation, kAda, 0, 0, 0.2F);
  must(act(simulation, HandleProp{"crate", Lift}));
  must(act(simulation, HandleProp{"crate", SetDown}));
  const Vec3 offset = prop_position(simulation, "crate") - where(simulation);
  play(simulation, {}, 360);
  EXPECT_GT(where(simulation).GetX(), 7);
  EXPECT_TRUE((prop_position(simulation, "crate") - where(simulation)).IsClose(offset, 0.0001F));
}

TEST_F(Props, ATravelerWhoLeavesPutsItsPropDownWhereItStood) {
  Simulation simulation = holding();
  put(simulation, kAda, 20, 0);
  simulation.leave(kAda);
  put(simulation, kBo, 20, -2);
  play(simulation, {}, 1);
  EXPECT_EQ(prompt(simulation, kBo), "Pick up crate");
}

TEST_F(Props, NoneBlocksATraveler) {
  Simulation simulation =
      with_ada(R"({"id": "c", "shape": "box", "scale": 2, "position": [0, 1, -3], "prop": {"name": "c"}})");
  play(simulation, Input::toward(0, 1), 150);
  EXPECT_LT(where(simulation).GetZ(), -6);
}

}  // namespace
}  // namespace dw
