#include "client/news_feed.h"

namespace dw {
namespace {

std::string_view sound_of(const Event& event) {
  switch (event.kind) {
    case Event::Kind::Said:
    case Event::Kind::SaidToAll:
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

bool is_said_to(const Event& event, PlayerId player) {
  return event.kind == Event::Kind::SaidToAll || (event.kind == Event::Kind::Said && event.cause.player == player);
}

}  // namespace

void NewsFeed::follow(const Story& story, std::string_view place, PlayerId player) {
  for (const Event& event : story.events_after(cursor_.value_or(story.last_event()))) {
    if (is_said_to(event, player)) add({.kind = News::Kind::Told, .text = event.subject});
    if (const std::string_view sound = sound_of(event); !sound.empty() && event.cause.place == place) {
      add({.kind = News::Kind::Sound, .text = std::string(sound), .position = event.cause.position});
    }
  }
  cursor_ = story.last_event();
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
