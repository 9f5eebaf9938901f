#include "room/authority.h"

namespace dw {
namespace {

constexpr std::string_view kBanned = "the room's owner has banned you";

}  // namespace

void Authority::set_rules(HouseRules rules, Millis now) {
  const HouseRules before = std::exchange(rules_, std::move(rules));
  for (auto next = online_.begin(); next != online_.end();) {
    const auto [player, connection] = *next++;
    const bool muted = rules_.muted.contains(player);
    if (rules_.banned.contains(player)) {
      close(connection, CloseCode::Removed, kBanned, now);
    } else if (muted != before.muted.contains(player) && connections_.at(connection).slot) {
      send(connection, ChatLine{.text = muted ? "The room's owner has muted you." : "You may chat again."});
    }
  }
}

void Authority::kick(PlayerId player, Millis now) {
  const auto found = online_.find(player);
  if (found != online_.end()) close(found->second, CloseCode::Removed, "the room's owner has sent you away", now);
}

std::optional<PlayerReport> Authority::find_player(PlayerId player) const {
  if (!players_.contains(player)) return std::nullopt;
  const Journey& journey = players_.journey(player);
  return PlayerReport{journey.name, journey.address_hash};
}

bool Authority::turn_away(ConnectionId connection, PlayerId player, Millis now) {
  if (rules_.banned.contains(player)) {
    close(connection, CloseCode::Removed, kBanned, now);
  } else if (rules_.locked && players_.journey(player).is_stranger) {
    close(connection, CloseCode::Removed, "this room has been locked; ask its owner for an invitation", now);
  } else if (!online_.contains(player) &&
             online_.size() >= std::min(settings_.capacity, rules_.capacity.value_or(settings_.capacity))) {
    close(connection, CloseCode::TryLater, "the room is full", now);
  } else {
    return false;
  }
  return true;
}

}  // namespace dw
