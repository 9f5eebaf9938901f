#include "room/sessions/moderation.h"

namespace dw {
namespace {

constexpr std::string_view kBanned = "a moderator has banned you";

}  // namespace

void Moderation::set_rules(HouseRules rules, Millis now) {
  const HouseRules before = std::exchange(rules_, std::move(rules));
  blocks_.set_changes(rules_.block_changes);
  connections_.for_each([&](const Connection& connection) {
    const bool is_muted = rules_.muted.contains(connection.player);
    if (rules_.banned.contains(connection.player)) {
      connections_.close(connection.id, CloseCode::Removed, kBanned, now);
    } else if (rules_.erased.contains(connection.player)) {
      connections_.close(connection.id, CloseCode::Removed, "your data has been deleted", now);
    } else if (connection.slot && is_muted != before.muted.contains(connection.player)) {
      connections_.send(connection.id,
                        ChatLine{.text = is_muted ? "A moderator has muted you." : "You may chat again."});
    }
  });
}

void Moderation::kick(PlayerId player, std::string_view reason, Millis now) {
  const Connection* connection = connections_.find(player);
  if (connection) connections_.close(connection->id, CloseCode::Removed, reason, now);
}

bool Moderation::turn_away(ConnectionId connection, PlayerId player, bool is_stranger, Millis now) {
  const auto refuse = [&](CloseCode code, std::string_view reason) {
    connections_.close(connection, code, reason, now);
    return true;
  };
  if (rules_.banned.contains(player)) return refuse(CloseCode::Removed, kBanned);
  if (rules_.locked && is_stranger)
    return refuse(CloseCode::Removed, "this room has been locked; ask its owner for an invitation");
  const bool is_full = connections_.player_count() >= std::min(capacity_, rules_.capacity.value_or(capacity_));
  return is_full && !connections_.find(player) && refuse(CloseCode::TryLater, "the room is full");
}

}  // namespace dw
