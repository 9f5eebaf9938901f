#pragma once

#include "simulation/motion/traveler.h"

namespace dw {

/// A traveler who is in the world.
struct Visitor {
  PlayerId id{};
  std::string name;
  /// Part of the simulation's content.
  const Place* place = nullptr;
  Traveler traveler;
  /// The triggers that count it now.
  std::vector<std::string> triggers;
  /// A portal takes only one who was outside all of them a step ago.
  bool in_portal = true;
  /// It waits in a portal, until its client has the other side.
  std::optional<Destination> crossing;
};

/// A traveler came to count for a trigger, and the story has yet to say so.
struct Cue {
  std::string trigger;
  Cause cause;

  bool operator==(const Cue&) const = default;
};

/// While this many wait, nobody else comes to count.
inline constexpr size_t kMaxCues = 4096;

bool is_in_portal(const Content& content, const Story& story, const LivePlace& place, const Visitor& visitor);

/// That of the smallest titled trigger around the traveler, or else the place's own.
const std::string& title_at(const LivePlace& place, const Traveler& traveler);

/// After a step: notes the triggers and the portal that the visitor has come into or left.
void notice_volumes(const Content& content, const Story& story, const LivePlace& place, Visitor& visitor,
                    std::vector<Cue>& cues);

}  // namespace dw
