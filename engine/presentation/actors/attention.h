#pragma once

#include <Jolt/Core/StaticArray.h>

#include "presentation/actors/shown_travelers.h"

namespace dw {

/// What there is to look at near the player: characters, as of the frame before, and things that can be used.
class Attention {
 public:
  struct Sight {
    /// Of a character's performance, or a thing's place among its like.
    uint64_t id = 0;
    Vec3 position = Vec3::sZero();
    /// Metres within which it is noticed.
    float range = 0;
  };

  static constexpr size_t kMaxSights = 96;

  /// Starts a frame.
  void begin(const LivePlace& live, const ShownTravelers& travelers, Tick tick, Vec3 center, float elapsed);
  void add_character(uint64_t id, Vec3 face, bool is_acting);
  /// The most striking one in front of someone, who keeps to the one that they chose `before`. Null for none.
  const Sight* choose(uint64_t id, Vec3 face, Vec3 forward, uint64_t before, bool minds_things) const;

 private:
  using Sights = JPH::StaticArray<Sight, kMaxSights>;

  Sights characters_;
  Sights next_characters_;
  Sights things_;
  /// Seconds.
  float until_search_ = 0;
};

}  // namespace dw
