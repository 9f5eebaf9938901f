#pragma once

#include "simulation/motion/traveler.h"

namespace dw {

/// Chosen by the client. A retry keeps it, which is how it takes effect only once.
enum class IntentId : uint64_t {};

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
  /// The items carried, in a solo save of format 1. They are a row everywhere else.
  std::optional<std::vector<std::string>> equipped{};
  /// Stands for where the player last came from, so that a ban finds that later too. All zero if unknown.
  Digest address_hash{};
  /// The player has never been in the room, and has shown no invitation. So a lock keeps them out.
  bool is_stranger = false;

  bool operator==(const Journey&) const = default;
};

Whereabouts whereabouts_of(const LivePlace& place, const Traveler& traveler);

Bytes encode_journey(const Journey& journey);
Result<Journey> decode_journey(ByteView bytes);

}  // namespace dw
