#pragma once

#include <deque>

#include "client/play/dialogue_reader.h"
#include "core/random.h"
#include "protocol/messages.h"

namespace dw {

/// The player's actions, sent one at a time until each has a receipt, across reconnections and revisions.
class Intents {
 public:
  using Script = DialogueReader::Script;

  static constexpr size_t kMaxWaiting = 8;
  static constexpr Millis kRetryMs = 1000;

  explicit Intents(uint64_t seed) : random_(seed) {}

  /// Repeating the last action while it waits adds nothing.
  Result<> push(Action action, std::optional<Script> script = {});

  /// The intent to send now, if any, without its epoch.
  std::optional<Intent> take_due(const Story& story, PlayerId player, Millis now);
  /// After a reconnection or a revision.
  void send_again() { send_at_ = 0; }

  /// Gives the script of an action that is done, or the reason for a refusal.
  Result<std::optional<Script>> settle(const Receipt& receipt);

 private:
  struct Waiting {
    IntentId id{};
    Action action;
    std::optional<Script> script;
    /// Fixed when it is first sent: the state that the player saw.
    std::optional<EntityRevision> expected;
  };

  Random random_;
  std::deque<Waiting> waiting_;
  Millis send_at_ = 0;
};

}  // namespace dw
