#include "client/play/chat_box.h"

namespace dw {
namespace {

std::string_view trim_front(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(' '), text.size()));
}

/// What follows, if the text begins with these words, in any case.
std::optional<std::string_view> after(std::string_view text, std::string_view words) {
  if (to_lower(text.substr(0, words.size())) != to_lower(words)) return std::nullopt;
  const std::string_view rest = text.substr(words.size());
  return rest.empty() || rest.front() == ' ' ? std::optional(trim_front(rest)) : std::nullopt;
}

}  // namespace

std::optional<Chat> ChatBox::say(std::string text, ChatId id, const std::optional<Neighbor>& to, bool is_connected) {
  Result<Chat> chat = address(std::move(text), id, to);
  if (!is_connected || unanswered_.size() == kMaxUnanswered) {
    give_up(id, is_connected ? "the room is not answering" : "there is no connection");
  } else if (!chat) {
    give_up(id, chat.error().message);
  } else if (!is_chat_text(chat->text)) {
    give_up(id, concat("a message has from 1 to ", kMaxChatCharacters, " printable characters"));
  } else {
    unanswered_.push_back(id);
    return *std::move(chat);
  }
  return std::nullopt;
}

Result<Chat> ChatBox::address(std::string text, ChatId id, const std::optional<Neighbor>& to) const {
  if (to) {
    // In another room, the same number is someone else's.
    const RosterEntry* listed = peers_.find(to->id);
    if (!listed || listed->name != to->name) return fail(ErrorCode::NotFound, to->name, " is not here");
    return Chat{std::move(text), id, to->id};
  }
  for (const std::string_view command : {"/w", "/whisper", "/msg", "/tell"}) {
    if (const auto rest = after(text, command)) return address_by_name(*rest, id);
  }
  for (const std::string_view command : {"/r", "/reply"}) {
    const auto rest = after(text, command);
    if (rest && !last_whisperer_) return fail(ErrorCode::NotFound, "nobody has whispered to you");
    if (rest) return address(std::string(*rest), id, last_whisperer_);
  }
  return Chat{std::move(text), id};
}

Result<Chat> ChatBox::address_by_name(std::string_view text, ChatId id) const {
  std::optional<Chat> chat;
  for (const RosterEntry& listed : peers_.roster()) {
    const auto rest = after(text, listed.name);
    if (!rest) continue;
    if (chat) return fail(ErrorCode::Conflict, "that name fits several people; choose one under People");
    chat = Chat{std::string(*rest), id, listed.player};
  }
  if (!chat) return fail(ErrorCode::NotFound, "nobody here has that name");
  return *chat;
}

void ChatBox::hear(const ChatLine& line, PlayerId own) {
  if (line.player == PlayerId{}) return news_.add({.kind = News::Kind::Told, .text = line.text});
  if (line.player == own) std::erase(unanswered_, line.id);
  const auto name_of = [&](PlayerId player) { return peers_.find(player) ? peers_.find(player)->name : "Someone"; };
  News news{News::Kind::Chat, line.text, name_of(line.player), line.player == own, {0, 0, 0}, line.id, line.player};
  if (line.to != PlayerId{}) news.to = Neighbor{line.to, name_of(line.to)};
  if (line.to == own) last_whisperer_ = Neighbor{line.player, news.from};
  news_.add(std::move(news));
}

void ChatBox::give_up(ChatId id, std::string reason) {
  std::erase(unanswered_, id);
  news_.add({.kind = News::Kind::Unsent, .text = std::move(reason), .line = id});
}

void ChatBox::end_visit() {
  for (const ChatId id : std::exchange(unanswered_, {})) give_up(id, "the connection was lost");
}

}  // namespace dw
