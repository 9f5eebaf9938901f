#pragma once

#include <map>
#include <set>

#include "room/records.h"
#include "simulation/simulation.h"

namespace dw {

/// The journeys of the players whom a room holds: those who are present, and those whom the ledger does not have up to
/// date.
class Journeys {
 public:
  /// `last` is the ledger's newest player.
  explicit Journeys(PlayerId last) : last_number_(std::to_underlying(last)) {}

  bool contains(PlayerId player) const { return held_.contains(player); }
  const Journey& of(PlayerId player) const { return held_.at(player).journey; }
  /// The revision that its whereabouts are of.
  const Digest& document(PlayerId player) const { return held_.at(player).document; }

  // A player is absent until said to be present.
  Result<PlayerId> add(const Digest& identity, const Digest& document);
  /// Takes in a player from the ledger, unless it is held already.
  Result<PlayerId> hold(const PlayerRecord& record);
  /// Undoes an add() that never reached the ledger.
  void undo_add(PlayerId player);

  void mark_present(PlayerId player) { absent_.erase(player); }
  void mark_absent(PlayerId player) { absent_.insert(player); }
  /// Lets go of those who are absent and saved. Not while a commit is in flight, since it may yet fail, nor a
  /// recall, which may have read what came before.
  void release_absent();

  void set_profile(PlayerId player, std::string name, uint8_t coat);
  void set_origin(PlayerId player, const Digest& address_hash, bool is_stranger);
  /// Where the player is now, in a simulation of that document.
  void remember(const Simulation& simulation, const Player& player, const Digest& document);
  void set_whereabouts(PlayerId player, std::optional<Whereabouts> whereabouts, const Digest& document);
  /// All who are held will begin again at the entry.
  void restart(const Digest& document);

  void set_receipts(PlayerId player, std::vector<IntentId> receipts);

  bool has_unsaved() const { return !unsaved_.empty(); }
  /// The records that have changed. They count as saved until mark_unsaved().
  std::vector<PlayerRecord> take_unsaved();
  void mark_unsaved(PlayerId player) { unsaved_.insert(player); }

 private:
  struct Held {
    Digest identity;
    Digest document;
    Journey journey;
  };

  void insert(PlayerId id, Held player);
  void erase(PlayerId player);
  template <class Value>
  void update(PlayerId player, Value Journey::* field, Value value);

  std::map<PlayerId, Held> held_;
  std::set<PlayerId> unsaved_;
  std::set<PlayerId> absent_;
  uint32_t last_number_;
};

}  // namespace dw
