// The part of HostedRoom that carries out its owner's decisions about people.

#include "hosting/hosted_room.h"

namespace dw {

void HostedRoom::set_rules(HouseRules rules) {
  loop_.post([this, rules = std::move(rules)] {
    if (room_) room_->set_rules(rules, now_ms());
    advance();
  });
}

void HostedRoom::kick(PlayerId player) {
  loop_.post([this, player] {
    if (room_) room_->kick(player, now_ms());
    advance();
  });
}

Result<Guest> HostedRoom::find_guest(PlayerId player) {
  const auto look = [this, player]() -> Result<Guest> {
    if (!room_) return fail(ErrorCode::Unavailable, kRoomIsOpening);
    const std::optional<PlayerReport> report = room_->find_player(player);
    if (!report) return fail(ErrorCode::NotFound, "the room has no player ", std::to_underlying(player));
    return Guest{report->name, report->connection ? peers_.at(*report->connection)->address() : ""};
  };
  const auto task = std::make_shared<std::packaged_task<Result<Guest>()>>(look);
  std::future<Result<Guest>> found = task->get_future();
  loop_.post([task] { (*task)(); });
  return found.get();
}

}  // namespace dw
