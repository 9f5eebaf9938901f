#pragma once

#include <set>

#include "support/simulated_site.h"
#include "tally.h"

namespace dw {

/// Watches what becomes durable and what clients say and hear, and throws at the first thing that must never happen.
class Oracle {
 public:
  /// Each player has one, which toggles a flag of the same name, so that a repeat would show.
  static std::string bell(size_t seat) { return concat("bell-", seat); }

  explicit Oracle(RoomHead first) : durable_{{.head = first}} {}

  /// Of the Tally script in a world that may become the head.
  void note_version(const Digest& document, uint32_t version) { versions_[document] = version; }
  void on_written(const Commit& commit);
  void on_opened(const SimulatedLedger& stored) const;
  void on_sent(const SimulatedPlayer& player, ByteView message);
  void on_heard(ByteView message);
  void check_view(const SimulatedPlayer& player) const;
  void check_operation(const Operation& operation) const;

  /// Why the player does not yet see exactly what is so, if it does not.
  std::optional<std::string> find_divergence(const SimulatedPlayer& player,
                                             std::span<const TravelerReport> travelers) const;
  /// Whether the room has had its last word on it.
  bool is_settled(IntentId intent) const { return intents_.at(intent).is_settled; }
  std::optional<IntentId> last_intent_of(const SimulatedPlayer& player) const;

  const RoomHead& head() const { return durable_.head; }
  size_t intents_applied() const { return applied_; }
  size_t migrations() const { return migrations_; }

 private:
  struct Sent {
    Action action;
    /// For each time: the epoch that it named, and the revision that its sender ran.
    std::set<std::pair<Epoch, uint64_t>> under;
    bool is_applied = false;
    bool is_settled = false;
  };

  std::vector<Action> take_applied(const Commit& commit);
  void check_effects(const State& before, const std::vector<Action>& applied) const;
  void check_scripts(const State& before);
  void check_receipt(const Receipt& receipt);

  SimulatedLedger durable_;
  State state_;
  std::map<IntentId, Sent> intents_;
  std::map<const SimulatedPlayer*, IntentId> last_intents_;
  std::map<Digest, uint32_t> versions_;
  Tally tally_;
  size_t applied_ = 0;
  size_t migrations_ = 0;
};

}  // namespace dw
