#include "room/authority.h"

namespace dw {

void Authority::handle(Connection& connection, const Chat& chat, Millis now) {
  const auto refuse = [&](const char* reason) { send(connection.id, ChatRefused{chat.id, reason}); };
  if (!connection.slot) return refuse("you are not in the world yet");
  if (rules_.muted.contains(connection.player)) return refuse("the room's owner has muted you");
  if (!connection.chat.take(kPlayerChatRate, now)) return refuse("you are writing too quickly");
  if (!chat_.take(kRoomChatRate, now)) return refuse("too many are writing");
  broadcast(ChatLine{connection.player, chat.text, chat.id});
}

void Authority::broadcast(const RoomMessage& message, const Place* only_in) {
  const Bytes bytes = encode_message(message);
  for (const Visitor& visitor : simulation_.visitors()) {
    if (!only_in || visitor.place == only_in) outbox_.send_with_next(online_.at(visitor.id), bytes);
  }
}

Shared Authority::describe_shared(bool complete) const {
  Shared shared{{.tick = simulation_.tick(), .story = simulation_.story()}, epoch_, complete};
  shared.state.story.scheduled.clear();
  shared.state.story.forfeits.clear();
  if (complete) shared.state.movement = simulation_.shared().movement;
  return shared;
}

void Authority::report_storage(bool works) {
  const size_t before = std::exchange(failed_commits_, works ? 0 : failed_commits_ + 1);
  if (works ? before < kFailuresWorthTelling : failed_commits_ != kFailuresWorthTelling) return;
  broadcast(
      ChatLine{.text = works ? "Saving works again." : "Nothing can be saved just now, so what you do has to wait."});
}

void Authority::send_tracks() {
  std::vector<Track> tracks = simulation_.take_changed_tracks();
  if (tracks.empty()) return;
  // At once, since clients must have heard before they predict that tick.
  const Bytes bytes = encode_message(Moved{{.tracks = std::move(tracks)}});
  for (const Visitor& visitor : simulation_.visitors()) outbox_.send(online_.at(visitor.id), bytes);
}

void Authority::send_props() {
  std::map<std::string, Moved> by_place;
  for (PropState& prop : simulation_.take_changed_props())
    by_place[prop.place].movement.props.push_back(std::move(prop));
  for (const auto& [place, moved] : by_place) broadcast(moved, simulation_.content()->find_place(place));
}

}  // namespace dw
