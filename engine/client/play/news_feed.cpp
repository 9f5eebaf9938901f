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
  if (waiting_.size() == kMaxWaiting) waiting_.pop_front();
  waiting_.push_back(std::move(news));
}

std::vector<News> NewsFeed::take() {
  sounds_ = 0;
  return std::exchange(waiting_, {}) | std::views::as_rvalue | std::ranges::to<std::vector>();
}

std::optional<Chat> ChatBox::say(std::string text, ChatId id, bool is_connected) {
  if (!is_chat_text(text)) {
    give_up(id, concat("a message has from 1 to ", kMaxChatCharacters, " printable characters"));
  } else if (!is_connected || unanswered_.size() == kMaxUnanswered) {
    give_up(id, is_connected ? "the room is not answering" : "there is no connection");
  } else {
    unanswered_.push_back(id);
    return Chat{std::move(text), id};
  }
  return std::nullopt;
}

void ChatBox::hear(const ChatLine& line, const RosterEntry* sender, PlayerId own) {
  if (line.player == PlayerId{}) return news_.add({.kind = News::Kind::Told, .text = line.text});
  if (line.player == own) std::erase(unanswered_, line.id);
  news_.add({News::Kind::Chat, line.text, sender ? sender->name : "Someone", line.player == own, {0, 0, 0}, line.id});
}

void ChatBox::give_up(ChatId id, std::string reason) {
  std::erase(unanswered_, id);
  news_.add({.kind = News::Kind::Unsent, .text = std::move(reason), .line = id});
}

void ChatBox::end_visit() {
  for (const ChatId id : std::exchange(unanswered_, {})) give_up(id, "the connection was lost");
}

}  // namespace dw
