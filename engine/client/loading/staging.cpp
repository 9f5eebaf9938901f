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

}  // namespace dw
