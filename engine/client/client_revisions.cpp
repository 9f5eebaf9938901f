// Joining, a portal, catching up and a live revision all end the same way: the room offers its head with Load, and the
// client switches to it once it is staged. A participant of a live revision has just staged it in advance.

#include "client/client.h"

namespace dw {

Result<> Client::handle(const Load& load, Millis now) {
  visit_.head = load;
  visit_.operation.reset();
  visit_.current = false;
  visit_.arriving = load.arrival;
  if (load.arrival && is_playing()) dialogue_.close();
  if (running_ && is_same_content(running_->offer, load.offer)) {
    staging_.cancel();
    if (std::exchange(running_->offer, load.offer).revision != load.offer.revision) ++revisions_applied_;
    rebuild_place();
    present_baseline(now);
    confirm_head(now);
  } else {
    staging_.begin(load.offer);
    follow_staging({}, now);
  }
  return {};
}

Result<> Client::handle(const Prepare& prepare, Millis now) {
  if (!visit_.current) return fail(ErrorCode::Unavailable, "a revision arrived while the one before was loading");
  visit_.operation = prepare.operation;
  visit_.answered = false;
  staging_.begin(prepare.offer);
  follow_staging({}, now);
  return {};
}

Result<> Client::handle(const Abort& abort, Millis) {
  if (visit_.operation != abort.operation) return {};
  visit_.operation.reset();
  staging_.cancel();
  return {};
}

void Client::finish_request(RequestId id, int status, ByteView body, Millis now) {
  const Response response{id, status, body};
  link_.receive(response, now);
  prefetch_.receive(response);
  follow_staging(staging_.receive(response), now);
}

void Client::finish_staging(Generation generation, const Result<>& outcome, Millis now) {
  follow_staging(staging_.finish_view(generation, outcome), now);
}

void Client::follow_staging(const Result<>& outcome, Millis now) {
  if (outcome && !staging_.is_ready()) return;
  if (visit_.operation) {
    if (std::exchange(visit_.answered, true)) return;
    Prepared answer{.operation = *visit_.operation};
    if (!outcome) answer.refusal = truncate_utf8(outcome.error().message, kMaxRefusalBytes);
    link_.send(answer);
  } else if (outcome) {
    switch_to_staged(now);
  } else {
    if (is_playing() && visit_.arriving) notify(within("the way ahead could not be loaded", outcome));
    link_.abandon(outcome.error(), now);
    end_visit_if_closed(now);
  }
}

void Client::switch_to_staged(Millis now) {
  // The old content has to outlive the prediction's move out of it.
  const std::optional<Staged> before = std::exchange(running_, staging_.activate());
  if (before && before->offer.revision != running_->offer.revision) ++revisions_applied_;
  if (before && before->offer.place != running_->offer.place) prediction_.reset();
  rebuild_place();
  present_baseline(now);
  confirm_head(now);
}

void Client::confirm_head(Millis now) {
  visit_.current = true;
  link_.send(Loaded{visit_.head->epoch, running_->offer.content, now, visit_.head->crossing});
  intents_.send_again();
  if (!is_moving()) return;
  prediction_->resend();
  send_due(now);
}

}  // namespace dw
