#pragma once

#include <map>

#include "protocol/snapshot.h"

namespace dw {

/// Chooses whom each client is told about: everyone in its place, or if they are too many, the nearest.
class Interest {
 public:
  /// In a crowd, each client's nearest are chosen this often, with a share of the clients served in each round.
  static constexpr uint64_t kRoundsPerChoice = 5;

  struct Viewer {
    Slot slot = 0;
    /// Player::place_index.
    uint32_t place = 0;
    Vec3 position;
    /// Its last choice.
    std::span<const Slot> known;
  };

  /// Begins a round. Then add everyone, in rising order of slots.
  void clear();
  void add(Slot slot, uint32_t place, Vec3 position);

  /// At most kMaxInterest slots, sorted.
  void choose(const Viewer& viewer, std::vector<Slot>& chosen);

 private:
  /// Those in one place, as arrays that a compiler can vectorize over.
  struct Crowd {
    std::vector<Slot> slots;
    std::vector<float> x, y, z;
  };

  void choose_nearest(const Crowd& crowd, const Viewer& viewer, std::vector<Slot>& chosen);

  static constexpr uint32_t kNowhere = UINT32_MAX;

  /// By place.
  std::vector<Crowd> crowds_;
  /// By slot.
  std::vector<uint32_t> place_of_;
  uint64_t round_ = 0;
  std::vector<uint32_t> ranks_;
};

}  // namespace dw
