#include "client/loading/staging.h"

#include "core/check.h"

namespace dw {

namespace {

/// Between looks at whether other cells are due, and after a refresh that has failed.
constexpr Millis kRefreshIntervalMs = 100;
constexpr Millis kRefreshRetryMs = 2000;

}  // namespace

void Staging::begin(const ContentOffer& offer, const Vicinity& vicinity) {
  if (next_ && !next_->is_refresh && is_same_content(next_->offer, offer)) {
    next_->offer = offer;
    return;
  }
  cancel();
  next_ = {.offer = offer, .generation = ++last_generation_};
  download_.emplace(requests_, cache_, manifest_path(room_, offer.document), offer.content,
                    LoadRequest{.place = offer.place, .vicinity = vicinity});
}

Result<> Staging::refresh(const Staged& running, const Vicinity& vicinity) {
  cancel();
  const LoadRequest wanted{.place = running.offer.place, .vicinity = vicinity};
  download_.emplace(requests_, cache_, DW_TRY(ContentLoader::reopen(*running.content, wanted, cache_)));
  next_ = {.offer = running.offer, .generation = ++last_generation_, .is_refresh = true};
  return {};
}

void Staging::cancel() {
  if (view_ && next_ && next_->content) view_->discard_staged();
  next_.reset();
  download_.reset();
  ready_ = false;
}

Result<> Staging::receive(const Response& response) {
  return download_ ? cancel_on_failure(stage(download_->receive(response))) : Result<>();
}

Result<> Staging::advance() { return download_ ? cancel_on_failure(stage(download_->advance())) : Result<>(); }

Result<> Staging::stage(Result<std::shared_ptr<const Content>> downloaded) {
  std::shared_ptr<const Content> content = DW_TRY(std::move(downloaded));
  if (!content) return {};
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

RevisionFollower::Step RevisionFollower::handle(const Load& load, const Staged* running, const Vicinity& vicinity) {
  visit_ = {.head = Loaded{.epoch = load.epoch, .content = load.offer.content, .crossing = load.crossing}};
  if (running && is_same_content(running->offer, load.offer)) {
    staging_.cancel();
    return Staged{load.offer, running->content, running->generation};
  }
  staging_.begin(load.offer, vicinity);
  return follow({});
}

RevisionFollower::Step RevisionFollower::handle(const Prepare& prepare, const Vicinity& vicinity) {
  if (!visit_.is_current) return fail(ErrorCode::Unavailable, "a revision arrived while the one before was loading");
  visit_.operation = prepare.operation;
  visit_.has_answered = false;
  visit_.is_refreshing = false;
  staging_.begin(prepare.offer, vicinity);
  return follow({});
}

void RevisionFollower::handle(const Abort& abort) {
  if (visit_.operation != abort.operation) return;
  visit_.operation.reset();
  staging_.cancel();
}

void RevisionFollower::keep_up(const Staged& running, const Vicinity& vicinity, Millis now) {
  if (!can_refresh() || now < refresh_at_) return;
  refresh_at_ = now + kRefreshIntervalMs;
  if (!vicinity.outdates(running.place().cells)) return;
  // This wait is waived once it has succeeded.
  refresh_at_ = now + kRefreshRetryMs;
  refresh(running, vicinity);
}

void RevisionFollower::refresh(const Staged& running, const Vicinity& vicinity) {
  visit_.is_refreshing = staging_.refresh(running, vicinity).has_value();
}

void RevisionFollower::cancel_refresh() {
  if (std::exchange(visit_.is_refreshing, false)) staging_.cancel();
}

RevisionFollower::Step RevisionFollower::follow(const Result<>& outcome) {
  if (outcome && !staging_.is_ready()) return {};
  // What runs is whole without it, and a traveler stops where its ground does.
  if (std::exchange(visit_.is_refreshing, false)) {
    if (!outcome) return {};
    refresh_at_ = 0;
  }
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
