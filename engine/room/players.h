#pragma once

#include <map>
#include <set>

#include "room/records.h"
#include "simulation/saves.h"

namespace dw {

/// Everyone who has ever had a session in a room, and which of them the ledger does not have up to date.
class Players {
 public:
  static Result<Players> open(const std::vector<PlayerRecord>& records);

  /// Nobody, for a token that is not known.
  PlayerId identify(const Digest& token_hash) const;
  bool contains(PlayerId player) const { return players_.contains(player); }
  const Journey& journey(PlayerId player) const { return players_.at(player).journey; }
  /// The revision that its whereabouts are of.
  const Digest& document(PlayerId player) const { return players_.at(player).document; }

  Result<PlayerId> add(const Digest& token_hash, const Digest& document);
  /// Undoes an add() that never reached the ledger.
  void forget(PlayerId player);

  void set_profile(PlayerId player, std::string name, uint8_t coat);
  void set_whereabouts(PlayerId player, std::optional<Whereabouts> whereabouts, const Digest& document);
  /// Everyone will begin again at the entry.
  void restart(const Digest& document);

  bool has_receipt(PlayerId player, IntentId intent) const;
  void set_receipts(PlayerId player, std::vector<IntentId> receipts);

  bool has_unsaved() const { return !unsaved_.empty(); }
  /// The records that have changed. They count as saved until mark_unsaved().
  std::vector<PlayerRecord> take_unsaved();
  /// Every record, as restart() would leave it.
  std::vector<PlayerRecord> records_after_restart(const Digest& document) const;
  void mark_unsaved(PlayerId player) { unsaved_.insert(player); }

 private:
  struct Player {
    Digest token_hash;
    Digest document;
    Journey journey;
  };

  template <class Value>
  void update(PlayerId player, Value Journey::* field, Value value);

  std::map<PlayerId, Player> players_;
  std::map<Digest, PlayerId> by_token_;
  std::set<PlayerId> unsaved_;
};

}  // namespace dw
