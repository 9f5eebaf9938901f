#pragma once

#include "protocol/snapshot.h"

namespace dw {

/// Chooses whom each client is told about: everyone in its place, or if they are too many, the nearest.
class Interest {
 public:
  struct Viewer {
    Slot slot = 0;
    /// Player::place_index.
    uint32_t place = 0;
    Vec3 position;
  };

  /// Begins a round. Then add everyone, in rising order of slots.
  void clear();
  void add(Slot slot, uint32_t place, Vec3 position);

  bool is_in(uint32_t place, Slot slot) const { return slot < place_of_.size() && place_of_[slot] == place; }
  /// Nobody there can be told about everyone.
  bool is_crowded(uint32_t place) const { return place < crowds_.size() && crowds_[place].slots.size() > kMaxInterest; }

  /// At most kMaxInterest slots, sorted.
  void choose(const Viewer& viewer, std::vector<Slot>& chosen);
  /// By slot: whether each is in the viewer's place, and farther from it than so many metres.
  void mark_beyond(const Viewer& viewer, float range, std::vector<bool>& marks);

 private:
  /// Those in one place, as arrays that a compiler can vectorize over.
  struct Crowd {
    std::vector<Slot> slots;
    std::vector<float> x, y, z;
  };

  void rank(const Crowd& crowd, Vec3 position);
  void choose_nearest(const Crowd& crowd, const Viewer& viewer, std::vector<Slot>& chosen);

  static constexpr uint32_t kNowhere = UINT32_MAX;

  /// By place.
  std::vector<Crowd> crowds_;
  /// By slot.
  std::vector<uint32_t> place_of_;
  /// Of each of a crowd: the bits of its squared distance, which are ordered as that is.
  std::vector<uint32_t> ranks_;
};

}  // namespace dw
