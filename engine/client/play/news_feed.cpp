#include "client/play/news_feed.h"

#include <algorithm>

namespace dw {
namespace {

std::string_view sound_of(const Event& event) {
  switch (event.kind) {
    case Event::Kind::Said:
    case Event::Kind::SaidToAll:
    case Event::Kind::Hinted:
    case Event::Kind::HintedToAll:
      return {};
    case Event::Kind::Sounded:
      return event.subject;
    case Event::Kind::Taken:
    case Event::Kind::Given:
      return "take";
    case Event::Kind::Opened:
      return "open";
    case Event::Kind::Closed:
      return "close";
    case Event::Kind::Spawned:
      return "appear";
    case Event::Kind::Lifted:
      return "lift";
    case Event::Kind::Released:
      return "release";
  }
  return {};
}

}  // namespace

void NewsFeed::follow(const Story& story, std::string_view place, PlayerId player) {
  for (const Event& event : story.events_after(cursor_.value_or(story.last_event()))) {
    using enum Event::Kind;
    const bool is_own = event.cause.player == player;
    if (event.kind == SaidToAll || (event.kind == Said && is_own))
      add({.kind = News::Kind::Told, .text = event.subject});
    if (event.kind == HintedToAll || (event.kind == Hinted && is_own)) add_hint(event.subject);
    if (const std::string_view sound = sound_of(event); !sound.empty() && event.cause.place == place) {
      add({.kind = News::Kind::Sound, .text = std::string(sound), .position = event.cause.position});
    }
  }
  cursor_ = story.last_event();
}

void NewsFeed::add_hint(const std::string& text) {
  if (std::ranges::contains(hints_, text)) return;
  if (hints_.size() == kMaxRememberedHints) hints_.pop_front();
  hints_.push_back(text);
  add({.kind = News::Kind::Hint, .text = text});
}

void NewsFeed::add(News news) {
  if (waiting_.size() == kMaxWaiting) waiting_.pop_front();
  waiting_.push_back(std::move(news));
}

std::vector<News> NewsFeed::take() {
  std::vector<News> news(std::make_move_iterator(waiting_.begin()), std::make_move_iterator(waiting_.end()));
  waiting_.clear();
  return news;
}

}  // namespace dw
