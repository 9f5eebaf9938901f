#include "components/roles/route.h"

#include <gmock/gmock.h>

namespace dw {
namespace {

TEST(Route, WaitsAtEachStopAndComesBack) {
  const Route route{.stops = {{0, 0, 0}, {8, 0, 0}}, .travel_ticks = {100, 100}, .wait_ticks = 10};
  for (const auto& [tick, x] : {std::pair{0, 0}, {10, 0}, {60, 4}, {110, 8}, {120, 8}, {170, 4}, {220, 0}, {280, 4}}) {
    EXPECT_FLOAT_EQ(route.offset_at(tick).GetX(), static_cast<float>(x)) << "tick " << tick;
  }
  EXPECT_FLOAT_EQ(route.offset_at(59, 1).GetX(), 4);
}

TEST(Route, ARetimedRouteGoesOnFromTheSameSpot) {
  const Route slow{.stops = {{0, 0, 0}, {8, 0, 0}, {8, 0, 6}}, .travel_ticks = {80, 60, 100}, .wait_ticks = 20};
  for (const uint32_t wait : {0U, 7U, 200U}) {
    const Route retimed{.stops = slow.stops, .travel_ticks = {160, 180, 100}, .wait_ticks = wait};
    for (int64_t phase = -300; phase < 900; ++phase) {
      ASSERT_TRUE(retimed.offset_at(retimed.phase_like(slow, phase)).IsClose(slow.offset_at(phase), 1e-8F)) << phase;
      ASSERT_EQ(slow.phase_like(slow, phase), (phase + 300) % 300);
    }
  }
}

TEST(Route, AnEditedRouteKeepsTheLegOrStartsAgain) {
  const Route before{.stops = {{0, 0, 0}, {8, 0, 0}, {8, 0, 6}}, .travel_ticks = {80, 60, 100}, .wait_ticks = 0};
  const Route after{.stops = {{0, 0, 0}, {0, 4, 0}}, .travel_ticks = {40, 40}, .wait_ticks = 10};
  EXPECT_EQ(after.phase_like(before, 40), 10 + 20) << "halfway along the first leg";
  EXPECT_EQ(after.phase_like(before, 80 + 15), 50 + 10 + 10) << "a quarter along the second";
  EXPECT_EQ(after.phase_like(before, 80 + 60 + 1), 0) << "the third is gone";
}

}  // namespace
}  // namespace dw
