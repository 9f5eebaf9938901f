#include "support/results.h"
#include "support/simulated_site.h"

namespace dw {
namespace {

constexpr Millis kLongestWalkMs = (Autopilot::kMaxTicks + kTicksPerSecond) * kTickMs;

float miss(const SimulatedPlayer& player, float x, float z) {
  return horizontal(player.position() - Vec3(x, 0, z)).Length();
}

void finish_walk(SimulatedSite& site, const SimulatedPlayer& player, uint32_t number) {
  site.run_until([&] { return player.status().walks_ended == number; }, kLongestWalkMs);
}

TEST(Autopilot, EndsWithinACentimetreForGoodHoweverThePageAndTheLineStall) {
  Random random(1);
  SimulatedSite site(yard());
  SimulatedPlayer& ada = site.join("Ada", {.least = 20, .jitter = 60});
  for (uint32_t walk = 1; walk <= 60; ++walk) {
    const float x = random.between(-4, 4);
    const float z = random.between(-4, 4);
    ada.client.walk_to(x, z);
    site.run_until(
        [&] {
          if (random.one_in(150)) ada.busy_until = site.now() + random.between(0, 700);
          if (random.one_in(150)) ada.stall(random.between(0, 700));
          return ada.status().walks_ended == walk;
        },
        kLongestWalkMs);
    const Vec3 ended = ada.position();
    ASSERT_LT(miss(ada, x, z), 0.01F) << "walk " << walk;
    site.run(1500);
    ASSERT_EQ(ada.position(), ended) << "walk " << walk;
  }
  EXPECT_GT(ada.status().corrections, 20U) << "the stalls made the room disagree";
}

TEST(Autopilot, EndsAtAWall) {
  SimulatedSite site(yard(box("wall", "[0, 1, -3]", "[6, 2, 1]")));
  SimulatedPlayer& ada = site.join("Ada");
  const Millis began = site.now();
  ada.client.walk_to(ada.position().GetX(), -9);
  finish_walk(site, ada, 1);
  EXPECT_NEAR(ada.position().GetZ(), -2.5F + kTravelerCapsule.radius, 0.02);
  EXPECT_LT(site.now() - began, 2000);
}

TEST(Autopilot, GivesUpOnASpotBeyondTheEdge) {
  SimulatedSite site(yard());
  SimulatedPlayer& ada = site.join("Ada");
  const Millis began = site.now();
  ada.client.walk_to(0, -500);
  finish_walk(site, ada, 1);
  EXPECT_NEAR(site.now() - began, Autopilot::kMaxTicks * kTickMs, 100);
}

TEST(Autopilot, GivesWayToThePlayerAMenuALostRoomAndALaterWalk) {
  SimulatedSite site(yard());
  SimulatedPlayer& ada = site.join("Ada");
  uint32_t walks = 0;
  const auto expect_to_end = [&](const std::function<void()>& interrupt) {
    ada.client.walk_to(0, -40);
    site.run(300);
    EXPECT_EQ(ada.status().walks_ended, walks);
    interrupt();
    site.run(100);
    EXPECT_EQ(ada.status().walks_ended, ++walks);
    ada.client.set_input({});
    site.run_until([&] { return ada.is_playing(); });
  };
  expect_to_end([&] { ada.client.set_input(Input::toward(1, 1)); });
  expect_to_end([&] { ada.client.set_input({.paused = true}); });
  expect_to_end([&] { ada.cut(); });
  expect_to_end([&] { ada.client.walk_to(5, 5); });
  finish_walk(site, ada, ++walks);
  EXPECT_LT(miss(ada, 5, 5), 0.01F);

  ada.client.walk_to(NAN, 1e30F);
  EXPECT_EQ(ada.status().walks_ended, ++walks);
}

}  // namespace
}  // namespace dw
