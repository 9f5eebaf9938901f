#pragma once

#include "client/play/news_feed.h"
#include "client/play/peers.h"

namespace dw {

/// The player's own chat lines, until the room has answered each.
class ChatBox {
 public:
  ChatBox(NewsFeed& news, const Peers& peers) : news_(news), peers_(peers) {}

  /// The message to send, or nothing if the news says why not. Without `to`, "/w NAME words" whispers, and "/r words"
  /// answers the last whisper.
  std::optional<Chat> say(std::string text, ChatId id, const std::optional<Neighbor>& to, bool is_connected);
  void hear(const ChatLine& line, PlayerId own);
  void give_up(ChatId id, std::string reason);
  void end_visit();

 private:
  static constexpr size_t kMaxUnanswered = 16;

  Result<Chat> address(std::string text, ChatId id, const std::optional<Neighbor>& to) const;
  Result<Chat> address_by_name(std::string_view text, ChatId id) const;

  NewsFeed& news_;
  const Peers& peers_;
  std::vector<ChatId> unanswered_;
  std::optional<Neighbor> last_whisperer_;
};

}  // namespace dw
