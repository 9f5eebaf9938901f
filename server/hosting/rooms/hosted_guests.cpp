// The part of HostedRoom that finds its players, and carries out its owner's decisions about them.

#include "base/log.h"
#include "hosting/rooms/hosted_room.h"
#include "simulation/saves.h"

namespace dw {
namespace {

Result<PlayerReport> find_absent_player(Ledger& ledger, std::string_view room, PlayerId player) {
  const std::optional<PlayerRecord> record = DW_TRY(ledger.find_player(room, player));
  if (!record) return fail(ErrorCode::NotFound, "the room has no player ", std::to_underlying(player));
  const Journey journey = DW_TRY(decode_journey(record->journey));
  return PlayerReport{journey.name, journey.address_hash};
}

}  // namespace

void HostedRoom::recall(std::vector<Digest> token_hashes) {
  using Records = std::vector<PlayerRecord>;
  const Done<Records> deliver = [this, go_back = way_back()](Result<Records> found) {
    if (!found) log_error(concat("the room could not read its players: ", found.error().message), {{"room", label_}});
    go_back([this, records = std::move(found)] {
      const Turn turn(status_.metrics);
      room_->finish_recall(records, now_ms());
      advance();
    });
  };
  services_.disk.submit([this, asked = std::move(token_hashes)] { return services_.ledger.find_players(id_, asked); },
                        deliver);
}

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

void HostedRoom::note_departure(PlayerId player, std::string_view name) {
  const std::scoped_lock lock(published_mutex_);
  std::erase_if(departures_, [&](const Departure& earlier) { return earlier.player == player; });
  if (departures_.size() == kMaxDepartures) departures_.pop_front();
  departures_.push_back({player, std::string(name)});
}

std::deque<Departure> HostedRoom::departures() const {
  const std::scoped_lock lock(published_mutex_);
  return departures_;
}

Result<PlayerReport> HostedRoom::find_player(PlayerId player) {
  using Found = Result<std::optional<PlayerReport>>;
  const auto look = [this, player]() -> Found {
    if (!room_) return fail(ErrorCode::Unavailable, kRoomIsOpening);
    return room_->find_player(player);
  };
  const auto task = std::make_shared<std::packaged_task<Found()>>(look);
  std::future<Found> found = task->get_future();
  loop_.post([task] { (*task)(); });
  const std::optional<PlayerReport> held = DW_TRY(found.get());
  return held ? *held : find_absent_player(services_.ledger, id_, player);
}

}  // namespace dw
