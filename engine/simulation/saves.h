#pragma once

#include "simulation/intent.h"
#include "simulation/motion/traveler.h"

namespace dw {

inline constexpr uint16_t kSaveFormat = 1;

/// What everyone in a room shares.
struct SharedState {
  Tick tick = 0;
  Story story;
  Movement movement;

  bool operator==(const SharedState&) const = default;
};

/// Where a traveler was. Physics finds the ground again when it resumes.
struct Whereabouts {
  std::string place;
  /// The capsule's centre in the place.
  Float3 position{0, 0, 0};
  float yaw = 0;
  /// For a rider: its platform, and its centre in the platform's frame.
  BodyKey platform{};
  Float3 seat{0, 0, 0};

  bool operator==(const Whereabouts&) const = default;
};

/// What is kept of one player between visits.
struct Journey {
  std::string name;
  uint8_t coat = 0;
  /// Nothing before the first visit.
  std::optional<Whereabouts> whereabouts;
  /// The latest intents that took effect, oldest first.
  std::vector<IntentId> receipts;
  /// The items carried, in a solo save; absent means none. A shared room keeps them in its story.
  std::optional<std::vector<std::string>> equipped{};
  /// Stands for where the player last came from, so that a ban finds that later too. All zero if unknown.
  Digest address_hash{};
  /// The player has never been in the room, and has shown no invitation. So a lock keeps them out.
  bool is_stranger = false;

  bool operator==(const Journey&) const = default;
};

Whereabouts whereabouts_of(const LivePlace& place, const Traveler& traveler);

Bytes encode_shared_state(const SharedState& state);
Result<SharedState> decode_shared_state(ByteView bytes);

Bytes encode_journey(const Journey& journey);
Result<Journey> decode_journey(ByteView bytes);

}  // namespace dw
