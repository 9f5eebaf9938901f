#include "client/play/news_feed.h"

namespace dw {

void NewsFeed::add(const Event& event) {
  switch (event.kind) {
    case Event::Kind::Words:
      return add({.kind = News::Kind::Told, .text = event.text});
    case Event::Kind::Sound:
      if (sounds_++ < kMaxWaitingSounds)
        add({.kind = News::Kind::Sound, .text = event.text, .position = event.position});
      return;
    case Event::Kind::Burst:
      return;
    case Event::Kind::Hint:
      if (std::ranges::contains(hints_, event.text)) return;
      if (hints_.size() == kMaxRememberedHints) hints_.pop_front();
      return add({.kind = News::Kind::Hint, .text = hints_.emplace_back(event.text)});
  }
}

void NewsFeed::add(News news) {
  if (waiting_.size() == kMaxWaiting) waiting_.erase(waiting_.begin());
  waiting_.push_back(std::move(news));
}

std::vector<News> NewsFeed::take() {
  sounds_ = 0;
  return std::exchange(waiting_, {});
}

}  // namespace dw
