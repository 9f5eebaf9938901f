#pragma once

#include "room/sessions/connections.h"

namespace dw {

/// Carries out what a room's owner and moderators have decided: who comes in, who stays, and who may chat.
class Moderation {
 public:
  Moderation(Connections& connections, uint32_t capacity) : connections_(connections), capacity_(capacity) {}

  void set_rules(HouseRules rules, Millis now);
  bool has_removed(const Digest& avatar) const { return rules_.removed_avatars.contains(avatar); }
  void kick(PlayerId player, std::string_view reason, Millis now);
  /// Closes the connection, and says so, if the player may not come in.
  bool turn_away(ConnectionId connection, PlayerId player, bool is_stranger, Millis now);
  void relay(Connection& connection, const Chat& chat, Millis now);

 private:
  Connections& connections_;
  uint32_t capacity_;
  HouseRules rules_;
  Allowance chat_;
};

}  // namespace dw
