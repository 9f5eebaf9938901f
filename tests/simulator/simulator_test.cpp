#include <gmock/gmock.h>

#include "market.h"
#include "ordeal.h"

namespace dw {
namespace {

constexpr size_t kMaxReportedSeeds = 10;

/// DW_SEEDS is "SEED" or "FIRST-LAST".
std::pair<uint64_t, uint64_t> chosen_seeds(const char* usual) {
  const char* given = std::getenv("DW_SEEDS");
  const std::string text = given ? given : usual;
  return {std::stoull(text), std::stoull(text.substr(text.find('-') + 1))};
}

/// Gives how many seeds there were.
template <class Run, class Counts>
uint64_t run_seeds(const char* usual, Counts& counts) {
  const auto [first, last] = chosen_seeds(usual);
  size_t failures = 0;
  for (uint64_t seed = first; seed <= last; ++seed) {
    try {
      Run(seed).run(counts);
    } catch (const std::exception& broken) {
      if (++failures <= kMaxReportedSeeds) ADD_FAILURE() << "DW_SEEDS=" << seed << ": " << broken.what();
    }
  }
  std::cout << failures << " of " << last - first + 1 << " seeds failed. The rest had ";
  return last - first + 1;
}

TEST(Simulator, NothingIsLostRepeatedOrUndoneAndAllConverge) {
  OrdealCounts counts;
  const uint64_t seeds = run_seeds<Ordeal>("1-500", counts);
  std::cout << counts.intents << " intents, " << counts.revisions << " revisions, " << counts.migrations
            << " migrations and " << counts.restarts << " restarts.\n";
  // One seed may well be quiet, but runs in which nothing happens would prove nothing.
  if (seeds >= 100)
    EXPECT_GT(std::min({counts.intents, counts.revisions, counts.restarts, 2 * counts.migrations}), seeds);
}

TEST(Simulator, EveryItemsTotalOutlastsRoomsReleasesAndTrades) {
  MarketCounts counts;
  const uint64_t seeds = run_seeds<Market>("1-100", counts);
  std::cout << counts.trades << " trades, " << counts.handovers << " requests to hand over, " << counts.releases
            << " releases and " << counts.restarts << " restarts.\n";
  if (seeds >= 100) EXPECT_GT(std::min({counts.trades, counts.handovers, counts.releases, counts.restarts}), seeds);
}

TEST(Simulator, ASeedAlwaysRunsAlike) {
  std::array<OrdealCounts, 2> runs;
  for (OrdealCounts& counts : runs) {
    for (uint64_t seed = 1; seed <= 10; ++seed) Ordeal(seed).run(counts);
  }
  EXPECT_THAT(runs[0], testing::FieldsAre(runs[1].intents, runs[1].revisions, runs[1].restarts, runs[1].migrations));
}

}  // namespace
}  // namespace dw
