#include "client/play/actions.h"

#include "simulation/rules/intent.h"
#include "simulation/rules/offers.h"

namespace dw {

std::optional<DialogueReader::Script> DialogueReader::script_for(const Place& place, const Action& action) {
  const Use* use = std::get_if<Use>(&action);
  const Interaction* interaction = use ? find_interaction(place, *use) : nullptr;
  if (!interaction || !interaction->dialogue) return std::nullopt;
  const bool conversation = place.find<Npc>(use->object) != nullptr;
  return Script{
      *interaction->dialogue,
      use->object,
      Placement::of(place.find_object(use->object)->pose),
      interaction->reach,
      conversation,
      !conversation && !place.find<Scripted>(use->object) && !interaction->once && interaction->effects.empty()};
}

void DialogueReader::open(Script script) {
  script_ = std::move(script);
  page_ = 0;
}

bool DialogueReader::turn_page() { return script_ && ++page_ == script_->dialogue.pages.size() && close(); }

bool DialogueReader::close() {
  const std::optional<Script> closed = std::exchange(script_, std::nullopt);
  return closed && closed->conversation;
}

bool DialogueReader::close_if_out_of_range(const PlayerContext& who) {
  const Place& place = who.place.place();
  // One whose speaker a revision has moved or removed stays open, to be read to its end.
  const Object* object = script_ ? place.find_object(script_->object) : nullptr;
  if (!object || Placement::of(object->pose) != script_->anchor) return false;
  return who.distance_to(place.index_of(*object)) > script_->reach + kConversationSlack && close();
}

std::optional<DialoguePage> DialogueReader::page() const {
  if (!script_) return std::nullopt;
  const Dialogue& dialogue = script_->dialogue;
  return DialoguePage{dialogue.speaker, dialogue.pages[page_], page_ + 1, dialogue.pages.size()};
}

void Actions::act(Action action, const Place* place, std::optional<RowRevision> expected) {
  std::optional<DialogueReader::Script> script = place ? DialogueReader::script_for(*place, action) : std::nullopt;
  if (script && script->local) return dialogue_.open(*std::move(script));
  if (!waiting_.empty() && waiting_.back().action == action) return;
  if (amend_offer(action)) return;
  // Presses that piled up behind a slow line would all land late.
  if (std::holds_alternative<Act>(action) && std::ranges::contains(waiting_, action, &Waiting::action)) return;
  if (waiting_.size() == kMaxWaiting) return notify("the room has yet to answer what you did before");
  waiting_.push_back({.id = IntentId{random_.next()}, .action = std::move(action), .script = std::move(script)});
  waiting_.back().expected = expected;
}

bool Actions::amend_offer(const Action& action) {
  const auto* offer = std::get_if<OfferInTrade>(&action);
  // The first may have been sent.
  auto* last = waiting_.size() > 1 ? std::get_if<OfferInTrade>(&waiting_.back().action) : nullptr;
  if (!offer || !last || last->trade != offer->trade || last->item != offer->item) return false;
  last->count = offer->count;
  return true;
}

bool Actions::is_waiting_on(uint64_t trade) const {
  return std::ranges::any_of(waiting_, [&](const Waiting& waiting) {
    const auto* offer = std::get_if<OfferInTrade>(&waiting.action);
    const auto* confirm = std::get_if<ConfirmTrade>(&waiting.action);
    return (offer && offer->trade == trade) || (confirm && confirm->trade == trade);
  });
}

void Actions::end_conversation_if(bool has_closed) {
  if (has_closed) act(EndConversation{});
}

std::optional<Intent> Actions::take_due(const State& state, PlayerId player, Millis now) {
  if (waiting_.empty() || now < send_at_) return std::nullopt;
  Waiting& first = waiting_.front();
  if (!first.expected) first.expected = target_revision(state, player, first.action);
  send_at_ = now + kRetryMs;
  return Intent{.id = first.id, .expected_revision = *first.expected, .action = first.action};
}

void Actions::settle(const Receipt& receipt) {
  if (waiting_.empty() || waiting_.front().id != receipt.id || receipt.outcome == Receipt::Outcome::Retry) return;
  if (receipt.outcome == Receipt::Outcome::Refused) {
    notify(receipt.reason);
  } else if (auto& script = waiting_.front().script) {
    dialogue_.open(*std::move(script));
  }
  waiting_.pop_front();
  send_again();
}

}  // namespace dw
