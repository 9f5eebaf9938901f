#include "room/talk/blocks.h"

namespace dw {

void Blocks::admit(PlayerId player, const Digest& identity, std::span<const Digest> blocked) {
  Person& person = people_[player] = {identity, {blocked.begin(), blocked.end()}};
  for (const BlockChange& change : changes_) {
    if (change.player == player) apply(person, change);
  }
  relate(player);
}

void Blocks::forget(PlayerId player) {
  const auto gone = people_.extract(player);
  if (!gone) return;
  for (const PlayerId other : gone.mapped().parted) people_.at(other).parted.erase(player);
}

void Blocks::set_changes(std::vector<BlockChange> changes) {
  changes_ = std::move(changes);
  for (const BlockChange& change : changes_) {
    const auto found = people_.find(change.player);
    if (found != people_.end() && apply(found->second, change)) relate(change.player);
  }
}

bool Blocks::has_blocked(PlayerId player, PlayerId other) const {
  return people_.at(player).blocked.contains(people_.at(other).identity);
}

bool Blocks::apply(Person& person, const BlockChange& change) {
  return change.holds ? person.blocked.insert(change.blocked).second : person.blocked.erase(change.blocked) > 0;
}

void Blocks::relate(PlayerId player) {
  Person& person = people_.at(player);
  for (auto& [id, other] : people_) {
    if (id != player && (person.blocked.contains(other.identity) || other.blocked.contains(person.identity))) {
      person.parted.insert(id);
      other.parted.insert(player);
    } else if (person.parted.erase(id) > 0) {
      other.parted.erase(player);
    }
  }
}

}  // namespace dw
