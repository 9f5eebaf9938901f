#pragma once

#include <map>
#include <set>

#include "room/room.h"

namespace dw {

/// Who has blocked whom, among a room's connected players. A block parts two people both ways.
class Blocks {
 public:
  /// `blocked` is as the ledger had it a moment ago.
  void admit(PlayerId player, const Digest& identity, std::span<const Digest> blocked);
  void forget(PlayerId player);
  /// They count over what the ledger said of anyone, earlier or later.
  void set_changes(std::vector<BlockChange> changes);

  // Each takes players who are connected.
  bool has_blocked(PlayerId player, PlayerId other) const;
  const std::set<PlayerId>& parted_from(PlayerId player) const { return people_.at(player).parted; }

 private:
  struct Person {
    Digest identity;
    std::set<Digest> blocked;
    std::set<PlayerId> parted{};
  };

  /// Says whether that made a difference.
  static bool apply(Person& person, const BlockChange& change);
  void relate(PlayerId player);

  std::map<PlayerId, Person> people_;
  std::vector<BlockChange> changes_;
};

}  // namespace dw
