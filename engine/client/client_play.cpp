// What the player does, and what comes of it.

#include "client/client.h"
#include "core/sorted.h"

namespace dw {
namespace {

constexpr size_t kMaxUnansweredLines = 16;

}  // namespace

void Client::interact() {
  if (dialogue_.page()) return end_conversation_if(dialogue_.turn_page());
  if (const std::optional<Offer> offer = offers().main) act(offer->action);
}

void Client::interact_other() {
  if (const std::optional<Offer> offer = offers().other) act(offer->action);
}

void Client::close_dialogue() { end_conversation_if(dialogue_.close()); }

void Client::end_conversation_if(bool closed) {
  if (closed) act(EndConversation{});
}

void Client::act(Action action) {
  std::optional<Script> script = place_ ? DialogueReader::script_for(place_->place(), action) : std::nullopt;
  if (script && script->local) return dialogue_.open(*std::move(script));
  notify(intents_.push(std::move(action), std::move(script)));
}

void Client::chat(std::string text, ChatId id) {
  if (!is_chat_text(text)) {
    return report_unsent(id, concat("a message has from 1 to ", kMaxChatCharacters, " printable characters"));
  }
  if (!is_playing()) return report_unsent(id, "there is no connection");
  if (visit_.chatting.size() == kMaxUnansweredLines) return report_unsent(id, "the room is not answering");
  visit_.chatting.push_back(id);
  link_.send(Chat{std::move(text), id});
}

void Client::report_unsent(ChatId id, std::string reason) {
  std::erase(visit_.chatting, id);
  news_.add({.kind = News::Kind::Unsent, .text = std::move(reason), .line = id});
}

void Client::notify(const Result<>& outcome) {
  if (!outcome) notice_ = {notice_.count + 1, outcome.error().message};
}

Offers Client::offers() const {
  return is_moving() && !dialogue_.page() ? find_offers(shared_.story, agent()) : Offers();
}

Result<> Client::handle(const Receipt& receipt, Millis) {
  Result<std::optional<Script>> script = intents_.settle(receipt);
  if (!script) notify(std::unexpected(script.error()));
  if (script && *script) dialogue_.open(**std::move(script));
  return {};
}

Result<> Client::handle(const ChatLine& line, Millis) {
  const Member* member = peers_.find(line.player);
  if (line.player == PlayerId{}) {
    news_.add({.kind = News::Kind::Told, .text = line.text});
  } else {
    const bool own = line.player == player_;
    if (own) std::erase(visit_.chatting, line.id);
    news_.add({News::Kind::Chat, line.text, member ? member->name : "Someone", own, {0, 0, 0}, line.id});
  }
  return {};
}

Result<> Client::handle(const ChatRefused& refusal, Millis) {
  report_unsent(refusal.id, refusal.reason);
  return {};
}

Result<> Client::handle(const Shared& shared, Millis now) {
  shared_.story = shared.state.story;
  if (shared.complete) shared_.movement = shared.state.movement;
  shared_.movement.forget_despawned(shared_.story);
  // That of the next revision waits for its content, so that the two take effect in one step.
  if (!visit_.current || shared.epoch != visit_.head->epoch) return {};

  rebuild_place();
  news_.follow(shared_.story, running_->offer.place, player_);
  if (view_) present(peers_.restyle(surroundings()), now);
  return {};
}

Result<> Client::handle(const Moved& moved, Millis) {
  for (const Track& track : moved.movement.tracks) put_sorted(shared_.movement.tracks, track);
  for (const PropState& prop : moved.movement.props) put_sorted(shared_.movement.props, prop);
  if (!visit_.current) return {};
  for (const PropState& prop : moved.movement.props) place_->update(prop);
  if (!moved.movement.tracks.empty()) rebuild_place();
  return {};
}

void Client::rebuild_place() {
  auto place = std::make_unique<LivePlace>(*running_->content, running_->place(), shared_.story, shared_.movement);
  if (prediction_) prediction_->change_place(*place);
  place_ = std::move(place);
}

}  // namespace dw
