#include "base/work_queue.h"

#include <latch>

#include <gmock/gmock.h>

namespace dw {
namespace {

TEST(WorkQueue, ALaneTakesOneThreadAndKeepsItsOrder) {
  std::latch other_has_run(1);
  std::latch all_have_run(4);
  std::vector<int> order;
  WorkQueue queue(2, 8);
  for (int job = 0; job < 4; ++job) {
    const auto wait = [&, job] {
      other_has_run.wait();
      return Result<int>(job);
    };
    queue.submit(wait, Done<int>([&](const Result<int>& done) { order.push_back(*done), all_have_run.count_down(); }),
                 "slow");
  }
  queue.submit([] { return Result<>(); }, Done<>([&](const Result<>&) { other_has_run.count_down(); }), "other");
  all_have_run.wait();
  EXPECT_THAT(order, testing::ElementsAre(0, 1, 2, 3));
}

}  // namespace
}  // namespace dw
