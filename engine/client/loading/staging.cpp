#include "client/loading/staging.h"

#include "core/check.h"

namespace dw {

void Staging::begin(const ContentOffer& offer) {
  if (next_ && is_same_content(next_->offer, offer)) {
    next_->offer = offer;
    return;
  }
  cancel();
  next_ = {.offer = offer, .generation = ++last_generation_};
  download_.emplace(requests_, cache_, manifest_path(room_, offer.document), offer.content, offer.place);
}

void Staging::cancel() {
  if (view_ && next_ && next_->content) view_->discard_staged();
  next_.reset();
  download_.reset();
  ready_ = false;
}

Result<> Staging::receive(const Response& response) {
  if (!download_) return {};
  return cancel_on_failure(download_->receive(response).and_then(
      [&](std::shared_ptr<const Content> content) { return content ? stage(std::move(content)) : Result<>(); }));
}

Result<> Staging::stage(std::shared_ptr<const Content> content) {
  download_.reset();
  next_->content = std::move(content);
  ready_ = !view_;
  return view_ ? view_->stage(next_->generation, next_->content, next_->offer.place) : Result<>();
}

Result<> Staging::finish_view(Generation generation, const Result<>& outcome) {
  if (!next_ || !next_->content || generation != next_->generation) return {};
  ready_ = true;
  return cancel_on_failure(outcome);
}

Result<> Staging::cancel_on_failure(Result<> outcome) {
  if (!outcome) cancel();
  return outcome;
}

Staged Staging::activate() {
  DW_CHECK(std::exchange(ready_, false));
  if (view_) view_->activate(next_->generation);
  return *std::exchange(next_, std::nullopt);
}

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
