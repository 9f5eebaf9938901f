#include "base/wall_clock.h"

#include "support/results.h"

namespace dw {
namespace {

TEST(WallClock, ThingsMadeAtOnceGetTimesInTheirOrderAndNoneInTheFuture) {
  int64_t last = 0;
  for (int count = 0; count < 20; ++count) {
    const int64_t time = unique_time_ms();
    EXPECT_GT(time, last);
    EXPECT_LE(time, unix_time_ms());
    last = time;
  }
}

}  // namespace
}  // namespace dw
