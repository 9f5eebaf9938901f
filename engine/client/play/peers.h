#pragma once

#include <map>

#include "presentation/records.h"
#include "protocol/snapshot.h"

namespace dw {

/// What the travelers' looks and places are judged against.
struct Surroundings {
  const Content& content;
  const LivePlace& place;
  const Belongings& belongings;
};

/// Joins the roster with the snapshots' samples, and works out what presentation has to be told.
class Peers {
 public:
  Result<> apply(const Roster& roster);
  /// Everyone in the room, in any place.
  size_t count() const { return members_.size(); }
  const Member* find(PlayerId player) const;
  const Member* find(Slot slot) const { return members_.contains(slot) ? &members_.at(slot) : nullptr; }

  /// Everyone shown, from scratch.
  Baseline baseline(std::span<const SlotSample> samples, const Surroundings& surroundings);

  struct Changes {
    Delta delta;
    Motion motion;
  };
  /// What has changed since the last call of either.
  Changes follow(std::span<const SlotSample> samples, const Surroundings& surroundings);

  /// New belongings, for everyone shown, with no new motion.
  Delta restyle(const Surroundings& surroundings) const;

 private:
  std::map<Slot, Member> members_;
  std::map<PlayerId, Slot> slots_;
  /// What presentation was last told, sorted by player.
  std::vector<ActorMotion> shown_;
};

ActorProfile profile_of(const Member& member, const Surroundings& surroundings);

}  // namespace dw
