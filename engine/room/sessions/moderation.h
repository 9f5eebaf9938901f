#pragma once

#include "room/sessions/connections.h"
#include "room/talk/blocks.h"

namespace dw {

/// Holds what a room's owner, moderators and players have decided: who comes in, who stays, and who talks to whom.
class Moderation {
 public:
  Moderation(Connections& connections, uint32_t capacity) : connections_(connections), capacity_(capacity) {}

  void set_rules(HouseRules rules, Millis now);
  bool has_removed(const Digest& avatar) const { return rules_.removed_avatars.contains(avatar); }
  void kick(PlayerId player, std::string_view reason, Millis now);
  /// Closes the connection, and says so, if the player may not come in.
  bool turn_away(ConnectionId connection, PlayerId player, bool is_stranger, Millis now);

  bool allows_voice() const { return rules_.allows_voice; }
  bool is_muted(PlayerId player) const { return rules_.muted.contains(player); }
  Blocks& blocks() { return blocks_; }
  const Blocks& blocks() const { return blocks_; }

 private:
  Connections& connections_;
  uint32_t capacity_;
  HouseRules rules_;
  Blocks blocks_;
};

}  // namespace dw
