#include "room/replication/interest.h"

#include "core/random.h"
#include "support/results.h"

namespace dw {
namespace {

TEST(Interest, TheNearestAreThoseThatSortingWouldFindEvenAmongTies) {
  Random random(1);
  for (const int spots : {1, 7, 300, 100'000}) {
    std::vector<Vec3> positions;
    Interest interest;
    interest.clear();
    for (Slot slot = 0; slot < 700; ++slot) {
      Random spot(random.below(spots));
      positions.emplace_back(spot.between(-30, 30), spot.between(0, 9), spot.between(-30, 30));
      interest.add(slot, 0, positions.back());
    }
    for (Slot viewer = 0; viewer < 700; viewer += 97) {
      const auto distance = [&](Slot slot) { return (positions[slot] - positions[viewer]).Length(); };
      std::vector<Slot> chosen;
      interest.choose({viewer, 0, positions[viewer]}, chosen);
      ASSERT_EQ(chosen.size(), kMaxInterest);
      ASSERT_TRUE(std::ranges::is_sorted(chosen));
      ASSERT_FALSE(std::ranges::contains(chosen, viewer));
      const float farthest = distance(std::ranges::max(chosen, {}, distance));
      for (Slot other = 0; other < 700; ++other) {
        ASSERT_TRUE(other == viewer || std::ranges::contains(chosen, other) || distance(other) > farthest - 1e-4F);
      }
    }
  }
}

}  // namespace
}  // namespace dw
