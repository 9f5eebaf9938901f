#pragma once

#include "client/play/news_feed.h"

namespace dw {

/// The player's own chat lines, until the room has answered each.
class ChatBox {
 public:
  explicit ChatBox(NewsFeed& news) : news_(news) {}

  /// The message to send, or nothing if the news says why not.
  std::optional<Chat> say(std::string text, ChatId id, bool is_connected);
  /// `sender` is null for one who is not listed.
  void hear(const ChatLine& line, const RosterEntry* sender, PlayerId own);
  void give_up(ChatId id, std::string reason);
  void end_visit();

 private:
  static constexpr size_t kMaxUnanswered = 16;

  NewsFeed& news_;
  std::vector<ChatId> unanswered_;
};

}  // namespace dw
