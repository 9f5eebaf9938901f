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
  if (is_crowded(viewer.place)) return choose_nearest(crowd, viewer, chosen);
  chosen = crowd.slots;
  std::erase(chosen, viewer.slot);
}

void Interest::mark_beyond(const Viewer& viewer, float range, std::vector<bool>& marks) {
  marks.assign(place_of_.size(), false);
  if (viewer.place >= crowds_.size()) return;
  const Crowd& crowd = crowds_[viewer.place];
  rank(crowd, viewer.position);
  const auto limit = std::bit_cast<uint32_t>(range * range);
  for (size_t i = 0; i < ranks_.size(); ++i) marks[crowd.slots[i]] = ranks_[i] > limit;
}

void Interest::rank(const Crowd& crowd, Vec3 position) {
  const Float3 from = to_float3(position);
  ranks_.resize(crowd.slots.size());
  for (size_t i = 0; i < ranks_.size(); ++i) {
    ranks_[i] = std::bit_cast<uint32_t>(JPH::Square(crowd.x[i] - from.x) + JPH::Square(crowd.y[i] - from.y) +
                                        JPH::Square(crowd.z[i] - from.z));
  }
}

void Interest::choose_nearest(const Crowd& crowd, const Viewer& viewer, std::vector<Slot>& chosen) {
  DW_ZONE();
  rank(crowd, viewer.position);
  const auto own = std::ranges::lower_bound(crowd.slots, viewer.slot);
  if (own != crowd.slots.end() && *own == viewer.slot) ranks_[own - crowd.slots.begin()] = UINT32_MAX;

  const uint32_t limit = find_limit(ranks_, kMaxInterest);
  // Sixty-four at a time, since a branch for each would be mispredicted.
  for (size_t first = 0; first < ranks_.size(); first += 64) {
    uint64_t marks = 0;
    const size_t count = std::min<size_t>(64, ranks_.size() - first);
    for (size_t i = 0; i < count; ++i) marks |= uint64_t{ranks_[first + i] < limit} << i;
    for (; marks != 0; marks &= marks - 1) chosen.push_back(crowd.slots[first + std::countr_zero(marks)]);
  }
  for (size_t i = 0; chosen.size() < kMaxInterest && i < ranks_.size(); ++i) {
    if (ranks_[i] == limit) chosen.insert(std::ranges::lower_bound(chosen, crowd.slots[i]), crowd.slots[i]);
  }
}

}  // namespace dw
