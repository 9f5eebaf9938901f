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
      interest.choose({viewer, 0, positions[viewer], {}}, chosen);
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

TEST(Interest, OneWhoLeavesTheRoomOrThePlaceIsDroppedInThatVeryRound) {
  Interest interest;
  std::vector<Slot> known;
  for (Slot round = 1; round <= 2 * Interest::kRoundsPerChoice; ++round) {
    interest.clear();
    for (Slot slot = 0; slot < 400; ++slot) {
      const bool gone = slot > 0 && slot <= round;
      if (!gone || slot % 2 == 0) interest.add(slot, gone ? 1 : 0, Vec3(slot, 0, 0));
    }
    std::vector<Slot> chosen;
    interest.choose({0, 0, Vec3::sZero(), known}, chosen);
    EXPECT_EQ(chosen.front(), round + 1);
    EXPECT_GT(chosen.size(), kMaxInterest - Interest::kRoundsPerChoice);
    known = chosen;
  }
}

}  // namespace
}  // namespace dw
