#pragma once

#include <deque>

#include "client/status.h"
#include "core/random.h"
#include "protocol/messages.h"
#include "simulation/rules/intent.h"

namespace dw {

/// The dialogue that the player has open. It holds its own pages, so no revision changes them.
class DialogueReader {
 public:
  /// What using something in this place would show, if anything.
  struct Script {
    Dialogue dialogue;
    std::string object;
    /// Where that object rests.
    Placement anchor;
    float reach = 0;
    /// The room holds an NPC for it, until it hears EndConversation.
    bool conversation = false;
    /// Nothing but the pages comes of it, so the room need not be asked.
    bool local = false;
  };
  static std::optional<Script> script_for(const Place& place, const Action& action);

  void open(Script script);
  /// Each of these gives true if it has closed a conversation.
  bool turn_page();
  bool close();
  bool close_if_out_of_range(const PlayerContext& who);

  std::optional<DialoguePage> page() const;

 private:
  std::optional<Script> script_;
  size_t page_ = 0;
};

/// What the player does, and what comes of it. Actions are sent one at a time until each has a receipt, across
/// reconnections and revisions.
class Actions {
 public:
  static constexpr size_t kMaxWaiting = 8;
  static constexpr Millis kRetryMs = 1000;

  explicit Actions(uint64_t seed) : random_(seed) {}

  /// `place` may be null. Repeating the last action while it waits adds nothing. Without `expected`, it is about its
  /// target as that is when its turn comes.
  void act(Action action, const Place* place = nullptr, std::optional<RowRevision> expected = {});
  /// The intent to send now, if any, without its epoch.
  std::optional<Intent> take_due(const State& state, PlayerId player, Millis now);
  /// After a reconnection or a revision.
  void send_again() { send_at_ = 0; }
  void settle(const Receipt& receipt);
  /// Whether an offer or a confirmation in that trade has no receipt yet.
  bool is_waiting_on(uint64_t trade) const;

  std::optional<DialoguePage> page() const { return dialogue_.page(); }
  void turn_page() { end_conversation_if(dialogue_.turn_page()); }
  void close_dialogue() { end_conversation_if(dialogue_.close()); }
  void close_dialogue_if_out_of_range(const PlayerContext& who) {
    end_conversation_if(dialogue_.close_if_out_of_range(who));
  }
  /// The room has ended it already.
  void drop_dialogue() { dialogue_.close(); }

  const Notice& notice() const { return notice_; }
  void notify(std::string text) { notice_ = {notice_.count + 1, std::move(text)}; }

 private:
  struct Waiting {
    IntentId id{};
    Action action;
    std::optional<DialogueReader::Script> script;
    /// Fixed when it is first sent: the state that the player saw.
    std::optional<RowRevision> expected;
  };

  void end_conversation_if(bool has_closed);
  /// Puts an offer in place of the last action, if that is an unsent one of the same item.
  bool amend_offer(const Action& action);

  Random random_;
  std::deque<Waiting> waiting_;
  Millis send_at_ = 0;
  DialogueReader dialogue_;
  Notice notice_;
};

}  // namespace dw
