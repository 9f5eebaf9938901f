#include "prop_yard.h"
#include "simulation/simulation.h"

namespace dw {

// Launch pads and conveyors under loose props, with the real solver.
namespace {

/// Where the crate is at each tick, on a slab that has these keys.
std::vector<Vec3> path_of_crate(std::string_view keys, int ticks) {
  const std::string slab =
      concat(R"({"id": "slab", "shape": "box", "position": [0, 0, -9], "scale": [8, 0.2, 2], )", keys, "},");
  Simulation simulation(must(WorldShelf().content(yard(slab + prop("crate", "[0, 0.35, -9]")))), {},
                        make_jolt_solver());
  simulation.enter(PlayerId{1}, {});
  std::vector<Vec3> path;
  while (ticks-- > 0) {
    simulation.advance_tick();
    path.push_back(simulation.places().all()[0].props()[0].state.placement.pose().position);
  }
  return path;
}

TEST(Ground, AConveyorCarriesAPropToItsEnd) {
  const std::vector<Vec3> path = path_of_crate(R"("conveyor": {"velocity": [2, 0, 0]})", 400);
  EXPECT_NEAR(path[90].GetX() - path[30].GetX(), 2, 0.15);
  EXPECT_NEAR(path.back().GetX(), 4.5, 0.5);
  EXPECT_EQ(path.back(), path[380]);
}

TEST(Ground, ALaunchPadThrowsAProp) {
  const std::vector<Vec3> path = path_of_crate(R"("launch": {"velocity": [0, 8, -4]})", 200);
  EXPECT_GT(std::ranges::max(path, {}, &Vec3::GetY).GetY(), 1.5);
  EXPECT_LT(path.back().GetZ(), -11.5);
}

}  // namespace
}  // namespace dw
