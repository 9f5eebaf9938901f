#pragma once

#include "client/status.h"
#include "simulation/rules/action.h"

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

}  // namespace dw
