#include "client/loading/revision_follower.h"

#include "core/check.h"

namespace dw {

RevisionFollower::Step RevisionFollower::handle(const Load& load, const Staged* running) {
  visit_ = {.head = Loaded{.epoch = load.epoch, .content = load.offer.content, .crossing = load.crossing}};
  if (running && is_same_content(running->offer, load.offer)) {
    staging_.cancel();
    return Staged{load.offer, running->content, running->generation};
  }
  staging_.begin(load.offer);
  return follow({});
}

RevisionFollower::Step RevisionFollower::handle(const Prepare& prepare) {
  if (!visit_.is_current) return fail(ErrorCode::Unavailable, "a revision arrived while the one before was loading");
  visit_.operation = prepare.operation;
  visit_.has_answered = false;
  staging_.begin(prepare.offer);
  return follow({});
}

void RevisionFollower::handle(const Abort& abort) {
  if (visit_.operation != abort.operation) return;
  visit_.operation.reset();
  staging_.cancel();
}

RevisionFollower::Step RevisionFollower::follow(const Result<>& outcome) {
  if (outcome && !staging_.is_ready()) return {};
  if (!visit_.operation) return outcome.transform([&] { return std::optional(staging_.activate()); });
  if (!std::exchange(visit_.has_answered, true)) {
    Prepared answer{.operation = *visit_.operation};
    if (!outcome) answer.refusal = truncate_utf8(outcome.error().message, kMaxRefusalBytes);
    link_.send(answer);
  }
  return {};
}

void RevisionFollower::confirm(Millis now) {
  DW_CHECK(visit_.head);
  visit_.is_current = true;
  visit_.head->sent = now;
  link_.send(*visit_.head);
}

void RevisionFollower::end_visit() {
  visit_ = {};
  staging_.cancel();
}

}  // namespace dw
