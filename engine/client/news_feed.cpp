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

std::string words_of(const Event& event, const Content& content, PlayerId player) {
  if (event.kind == Event::Kind::SaidToAll) return event.subject;
  if (event.cause.player != player) return {};
  if (event.kind == Event::Kind::Said) return event.subject;
  const Item* item = event.kind == Event::Kind::Given ? content.find_item(event.subject) : nullptr;
  return item ? concat("Added to your satchel: ", item->name) : std::string();
}

}  // namespace

void NewsFeed::follow(const Story& story, const Content& content, std::string_view place, PlayerId player) {
  for (const Event& event : story.events_after(cursor_.value_or(story.last_event()))) {
    if (std::string words = words_of(event, content, player); !words.empty()) {
      add({.kind = News::Kind::Told, .text = std::move(words)});
    }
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
