#include "client/play/chat_box.h"

namespace dw {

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
