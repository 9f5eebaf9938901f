#include "client/play/intents.h"

namespace dw {

Result<> Intents::push(Action action, std::optional<Script> script) {
  if (!waiting_.empty() && waiting_.back().action == action) return {};
  if (waiting_.size() == kMaxWaiting) return fail(ErrorCode::Limit, "the room has yet to answer what you did before");
  waiting_.push_back({.id = IntentId{random_.next()}, .action = std::move(action), .script = std::move(script)});
  return {};
}

std::optional<Intent> Intents::take_due(const Story& story, PlayerId player, Millis now) {
  if (waiting_.empty() || now < send_at_) return std::nullopt;
  Waiting& first = waiting_.front();
  if (!first.expected) first.expected = target_revision(story, player, first.action);
  send_at_ = now + kRetryMs;
  return Intent{.id = first.id, .expected_revision = *first.expected, .action = first.action};
}

Result<std::optional<Intents::Script>> Intents::settle(const Receipt& receipt) {
  if (waiting_.empty() || waiting_.front().id != receipt.id || receipt.outcome == Receipt::Outcome::Retry) return {};
  std::optional<Script> script = std::move(waiting_.front().script);
  waiting_.pop_front();
  send_again();
  if (receipt.outcome == Receipt::Outcome::Refused) return fail(ErrorCode::Conflict, receipt.reason);
  return script;
}

}  // namespace dw
