#include "client/play/actions.h"

namespace dw {

void Actions::act(Action action, const Place* place) {
  std::optional<DialogueReader::Script> script = place ? DialogueReader::script_for(*place, action) : std::nullopt;
  if (script && script->local) return dialogue_.open(*std::move(script));
  if (!waiting_.empty() && waiting_.back().action == action) return;
  if (waiting_.size() == kMaxWaiting) return notify("the room has yet to answer what you did before");
  waiting_.push_back({.id = IntentId{random_.next()}, .action = std::move(action), .script = std::move(script)});
}

void Actions::end_conversation_if(bool has_closed) {
  if (has_closed) act(EndConversation{});
}

std::optional<Intent> Actions::take_due(const State& state, PlayerId player, Millis now) {
  if (waiting_.empty() || now < send_at_) return std::nullopt;
  Waiting& first = waiting_.front();
  if (!first.expected) first.expected = target_revision(state, player, first.action);
  send_at_ = now + kRetryMs;
  return Intent{.id = first.id, .expected_revision = *first.expected, .action = first.action};
}

void Actions::settle(const Receipt& receipt) {
  if (waiting_.empty() || waiting_.front().id != receipt.id || receipt.outcome == Receipt::Outcome::Retry) return;
  if (receipt.outcome == Receipt::Outcome::Refused) {
    notify(receipt.reason);
  } else if (auto& script = waiting_.front().script) {
    dialogue_.open(*std::move(script));
  }
  waiting_.pop_front();
  send_again();
}

}  // namespace dw
