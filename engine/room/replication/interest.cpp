#include "room/replication/interest.h"

#include <algorithm>

#include "core/check.h"
#include "core/profile.h"

namespace dw {
namespace {

size_t count_below(std::span<const uint32_t> ranks, uint32_t limit) {
  uint32_t count = 0;
  for (const uint32_t rank : ranks) count += rank < limit ? 1 : 0;
  return count;
}

/// The highest limit that at most `wanted` are below. Unlike a partial sort, counting has no branch to mispredict.
uint32_t find_limit(std::span<const uint32_t> ranks, size_t wanted) {
  uint32_t limit = 0;
  for (uint32_t bit = 1U << 30; bit != 0; bit >>= 1) {
    const size_t below = count_below(ranks, limit | bit);
    if (below <= wanted) limit |= bit;
    if (below == wanted) break;
  }
  return limit;
}

}  // namespace

void Interest::clear() {
  ++round_;
  for (Crowd& crowd : crowds_) {
    crowd.slots.clear();
    for (std::vector<float>* axis : {&crowd.x, &crowd.y, &crowd.z}) axis->clear();
  }
  std::ranges::fill(place_of_, kNowhere);
}

void Interest::add(Slot slot, uint32_t place, Vec3 position) {
  if (place >= crowds_.size()) crowds_.resize(place + 1);
  Crowd& crowd = crowds_[place];
  DW_CHECK(crowd.slots.empty() || crowd.slots.back() < slot);
  crowd.slots.push_back(slot);
  crowd.x.push_back(position.GetX());
  crowd.y.push_back(position.GetY());
  crowd.z.push_back(position.GetZ());
  if (slot >= place_of_.size()) place_of_.resize(slot + 1, kNowhere);
  place_of_[slot] = place;
}

void Interest::choose(const Viewer& viewer, std::vector<Slot>& chosen) {
  chosen.clear();
  if (viewer.place >= crowds_.size()) return;
  const Crowd& crowd = crowds_[viewer.place];
  if (crowd.slots.size() <= kMaxInterest) {
    chosen = crowd.slots;
    std::erase(chosen, viewer.slot);
    return;
  }
  if ((round_ + viewer.slot) % kRoundsPerChoice != 0) {
    chosen.assign(viewer.known.begin(), viewer.known.end());
    std::erase_if(chosen, [&](Slot slot) { return place_of_[slot] != viewer.place; });
  }
  if (chosen.empty()) choose_nearest(crowd, viewer, chosen);
}

void Interest::choose_nearest(const Crowd& crowd, const Viewer& viewer, std::vector<Slot>& chosen) {
  DW_ZONE();
  // The bits of a float that is not negative are ordered as it is.
  const Float3 from = to_float3(viewer.position);
  ranks_.resize(crowd.slots.size());
  for (size_t i = 0; i < ranks_.size(); ++i) {
    ranks_[i] = std::bit_cast<uint32_t>(JPH::Square(crowd.x[i] - from.x) + JPH::Square(crowd.y[i] - from.y) +
                                        JPH::Square(crowd.z[i] - from.z));
  }
  const auto own = std::ranges::lower_bound(crowd.slots, viewer.slot);
  if (own != crowd.slots.end() && *own == viewer.slot) ranks_[own - crowd.slots.begin()] = UINT32_MAX;

  const uint32_t limit = find_limit(ranks_, kMaxInterest);
  size_t ties_wanted = kMaxInterest - count_below(ranks_, limit);
  chosen.resize(kMaxInterest + 1);
  size_t count = 0;
  for (size_t i = 0; i < ranks_.size(); ++i) {
    chosen[count] = crowd.slots[i];
    count += ranks_[i] < limit ? 1 : 0;
    if (ranks_[i] == limit && ties_wanted > 0) --ties_wanted, ++count;
  }
  chosen.resize(count);
}

}  // namespace dw
