#pragma once

#include "protocol/messages.h"
#include "voice/packets.h"

namespace dw {

/// A player who may use a room's voice socket, as of one moment.
struct Attendee {
  PlayerId id{};
  Digest ticket{};
  /// It is on, and no moderator has muted it.
  bool has_microphone = false;
  VoiceReach reach = VoiceReach::Near;
  uint32_t place = 0;
  Float3 head{0, 0, 0};
  /// The private zone that they are in, among those of the place. Zero for none.
  uint32_t zone = 0;
  /// Where they speak. Zero is the one that all hear.
  uint32_t channel = 0;
  /// What they hear beside that one, and their own.
  std::vector<uint32_t> other_channels{};
  /// Those whom they have blocked, or who have blocked them. Sorted.
  std::vector<PlayerId> blocked{};

  bool may_speak() const { return has_microphone && reach >= VoiceReach::Near; }
};

/// All that decides who hears whom. A room makes one ten times a second, and it never changes, so any thread may read
/// it.
struct Acoustics {
  /// Metres at which a voice has faded to nothing.
  float range = 0;
  /// Sorted by id.
  std::vector<Attendee> attendees{};

  Hearing hearing(const Attendee& speaker, const Attendee& listener) const;
};

}  // namespace dw
