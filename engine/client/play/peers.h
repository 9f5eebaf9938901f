#pragma once

#include <deque>

#include "client/status.h"
#include "presentation/records.h"
#include "protocol/snapshot.h"

namespace dw {

/// What the travelers' looks and places are judged against.
struct Surroundings {
  const Content& content;
  const LivePlace& place;
  const State& state;
};

/// Joins the roster with the snapshots' samples, and works out what presentation has to be told.
class Peers {
 public:
  Result<> apply(const Roster& roster);
  /// Everyone in the room, in any place.
  size_t count() const { return slots_.size(); }
  const RosterEntry* find(PlayerId player) const;
  const RosterEntry* find(Slot slot) const {
    return slot < roster_.size() && roster_[slot].player != PlayerId{} ? &roster_[slot] : nullptr;
  }
  auto roster() const {
    return roster_ | std::views::filter([](const RosterEntry& listed) { return listed.player != PlayerId{}; });
  }

  /// All but the player: the nearest first, and last those who have lately left, who can still be reported.
  std::vector<Person> people(const PlayerContext& who, std::span<const SlotSample> samples) const;
  /// The `limit` nearest within `range` metres of the player, by id.
  std::vector<Neighbor> near(const PlayerContext& who, std::span<const SlotSample> samples, float range,
                             size_t limit) const;

  /// The player's own avatar and then the others', nearest first, each once.
  std::vector<std::string> avatars_near(const PlayerContext& who, std::span<const SlotSample> samples) const;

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
  static constexpr size_t kMaxDeparted = 32;

  /// The others within `range` metres of the player, each after its distance, nearest first.
  std::vector<std::pair<float, const RosterEntry*>> within(const PlayerContext& who,
                                                           std::span<const SlotSample> samples, float range) const;

  struct Listing {
    PlayerId id{};
    Slot slot = 0;
  };

  /// By slot. One that is free has no player.
  std::vector<RosterEntry> roster_;
  std::vector<Listing> slots_;
  /// The latest first.
  std::deque<Person> departed_;
  /// What presentation was last told, sorted by player.
  std::vector<ActorMotion> shown_;
};

ActorProfile profile_of(const RosterEntry& listed, const Surroundings& surroundings);

}  // namespace dw
