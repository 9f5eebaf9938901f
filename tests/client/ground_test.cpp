#include "support/results.h"
#include "support/simulated_site.h"

namespace dw {

// Launch pads and conveyors, through a real room and client over a poor line.
namespace {

constexpr Latency kPoorLine{.least = 50, .jitter = 50};

/// JSON for a slab 5 m north of the spawn, whose top is at `top`.
std::string slab(std::string_view keys, std::string_view size = "[6, 0.2, 2]", float top = 0.1F) {
  return concat(R"({"id": "slab", "shape": "box", "position": [0, )", double{top - 0.1F}, R"(, -5], "scale": )", size,
                ", ", keys, "},");
}

struct Trip {
  Vec3 end;
  float highest = 0;
  uint32_t corrections = 0;
};

/// Walks north on to the slab, and lets go.
Trip step_on(const std::string& objects, Millis duration) {
  SimulatedSite site(yard(objects));
  SimulatedPlayer& ada = site.join("Ada", kPoorLine);
  ada.client.set_input(Input::toward(0, 1));
  site.run_until([&] { return ada.position().GetZ() < -4.4F; });
  ada.client.set_input({});
  Trip trip{};
  site.run_until([&, end = site.now() + duration] {
    trip.highest = std::max(trip.highest, ada.position().GetY() - kFeetOffset);
    return site.now() >= end;
  });
  EXPECT_TRUE(Vec3(site.room().travelers().at(0).position).IsClose(ada.position(), 1));
  return {ada.position(), trip.highest, ada.status().corrections};
}

TEST(Launch, ThrowsAlongItsOwnAxesWithoutACorrection) {
  const Trip trip = step_on(slab(R"("rotation": [0, 180, 0], "launch": {"velocity": [0, 12, 10]})"), 3000);
  EXPECT_NEAR(trip.highest, 0.1 + 3.2, 0.1);
  EXPECT_NEAR(trip.end.GetZ(), -4 - 11.5, 1);
  EXPECT_EQ(trip.corrections, 0U);
}

TEST(Launch, ThrowsNobodyThroughAClosedDoor) {
  const Trip trip =
      step_on(slab(R"("launch": {"velocity": [0, 4, -30]})") +
                  R"({"id": "gate", "shape": "box", "position": [0, 2, -9], "scale": [9, 4, 0.05], "door": {}})",
              2000);
  EXPECT_NEAR(trip.end.GetZ(), -9 + kTravelerCapsule.radius, 0.1);
}

TEST(Conveyor, CarriesAtItsSpeedWithoutACorrectionEvenFlushWithTheFloorOrNotSolid) {
  for (const std::string& belt :
       {slab(R"("conveyor": {"velocity": [2, 0, 0]})", "[40, 0.2, 2]"),
        slab(R"("conveyor": {"velocity": [2, 0, 0]})", "[40, 0.2, 2]", 0),
        slab(R"("conveyor": {"velocity": [2, 0, 0]}, "collision": "none")", "[40, 0.2, 2]", 0.02F)}) {
    const Trip sooner = step_on(belt, 1000);
    const Trip later = step_on(belt, 4000);
    EXPECT_NEAR(later.end.GetX() - sooner.end.GetX(), 6, 0.1) << belt;
    EXPECT_EQ(later.corrections, 0U) << belt;
  }
}

TEST(Conveyor, PutsOneDownAtItsEndOrAgainstAWall) {
  const std::string belt = slab(R"("conveyor": {"velocity": [3, 0, 0]})");
  EXPECT_NEAR(step_on(belt, 4000).end.GetX(), 3.2, 0.3);
  const Trip stopped = step_on(belt + box("wall", "[2.5, 1, -5]", "[1, 2, 4]"), 4000);
  EXPECT_NEAR(stopped.end.GetX(), 2 - kTravelerCapsule.radius, 0.05);
  EXPECT_EQ(stopped.corrections, 0U);
}

TEST(Conveyor, LiftsOneUpAStepAtItsEndButMovesNobodyThroughAFloor) {
  const std::string keys = R"("conveyor": {"velocity": [3, 0, 0]})";
  EXPECT_GT(step_on(slab(keys, "[6, 0.2, 2]", 0) + box("step", "[3.8, 0, -5]", "[2, 0.2, 2]"), 4000).end.GetX(), 2.8);
  const Trip above = step_on(slab(keys, "[6, 0.2, 2]", -0.05F), 2000);
  EXPECT_LT(std::abs(above.end.GetX()), 1);
}

TEST(Conveyor, RidesAPlatformAndAddsToItsMotion) {
  const std::string lift =
      R"("platform": {"stops": [[0, 0, 0], [0, 9, 0]], "wait": 3}, "conveyor": {"velocity": [1, 0, 0]})";
  const Trip trip = step_on(slab(lift, "[40, 0.2, 2]"), 6000);
  EXPECT_GT(trip.highest, 2);
  EXPECT_GT(trip.end.GetX(), 5);
  EXPECT_EQ(trip.corrections, 0U);
}

}  // namespace
}  // namespace dw
