#pragma once

#include <deque>

#include "core/random.h"
#include "protocol/messages.h"

namespace dw {

/// The player's actions, sent one at a time until each has a receipt, across reconnections and revisions.
class Intents {
 public:
  static constexpr size_t kMaxWaiting = 8;
  static constexpr Millis kRetryMs = 1000;

  explicit Intents(uint64_t seed) : random_(seed) {}

  /// Repeating the last action while it waits adds nothing.
  Result<> push(Action action);

  /// The intent to send now, if any, without its epoch.
  std::optional<Intent> take_due(const Belongings& belongings, PlayerId player, Millis now);
  /// After a reconnection or a revision.
  void send_again() { send_at_ = 0; }

  /// Gives the reason for a refusal.
  Result<> settle(const Receipt& receipt);

 private:
  struct Waiting {
    IntentId id{};
    Action action;
    /// Fixed when it is first sent: the state that the player saw.
    std::optional<EntityRevision> expected;
  };

  Random random_;
  std::deque<Waiting> waiting_;
  Millis send_at_ = 0;
};

}  // namespace dw
