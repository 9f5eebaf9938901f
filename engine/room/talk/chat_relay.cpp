#include "room/talk/chat_relay.h"

#include "room/limits.h"

namespace dw {

void ChatRelay::relay(Connection& from, const Chat& chat, Millis now) {
  const auto refuse = [&](const char* reason) { connections_.send(from.id, ChatRefused{chat.id, reason}); };
  const Blocks& blocks = moderation_.blocks();
  const bool is_whisper = chat.to != PlayerId{};
  Connection* confidant = is_whisper ? connections_.find(chat.to) : nullptr;
  if (!from.slot) return refuse("you are not in the world yet");
  if (moderation_.is_muted(from.player)) return refuse("a moderator has muted you");
  if (is_whisper && (!confidant || !confidant->slot || confidant == &from)) return refuse("they are not here");
  if (is_whisper && blocks.has_blocked(from.player, chat.to)) return refuse("you have blocked them");
  if (!from.chat.take(kPlayerChatRate, now)) return refuse("you are writing too quickly");
  if (!is_whisper && !allowance_.take(kRoomChatRate, now)) return refuse("too many are writing");

  // Someone who is blocked sees their own line as ever, and so is not provoked.
  const Bytes line = encode_message(ChatLine{from.player, chat.text, chat.id, chat.to});
  const std::set<PlayerId>& parted = blocks.parted_from(from.player);
  const auto deliver = [&](Connection& to) {
    if (to.slot && !parted.contains(to.player)) connections_.send_soon(to, line);
  };
  if (is_whisper) {
    deliver(from);
    deliver(*confidant);
  } else {
    connections_.for_each(deliver);
  }
  if (said_.size() == kMaxRememberedLines) said_.pop_front();
  said_.push_back({from.player, journeys_.of(from.player).name, chat.text, chat.to, now});
}

std::vector<SaidLine> ChatRelay::excerpt(PlayerId reporter, PlayerId accused) const {
  std::vector<SaidLine> lines;
  size_t of_anyone = 0;
  size_t of_accused = 0;
  for (const SaidLine& line : said_ | std::views::reverse) {
    if (line.to != PlayerId{} && std::minmax(line.player, line.to) != std::minmax(reporter, accused)) continue;
    const bool is_recent = of_anyone++ < kReportedLines;
    const bool is_theirs = line.player == accused && of_accused++ < kReportedLines;
    if (is_recent || is_theirs) lines.push_back(line);
  }
  std::ranges::reverse(lines);
  return lines;
}

void ChatRelay::forget(const std::set<PlayerId>& players) {
  if (!players.empty()) std::erase_if(said_, [&](const SaidLine& line) { return players.contains(line.player); });
}

}  // namespace dw
