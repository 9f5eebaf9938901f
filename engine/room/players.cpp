#include "room/players.h"

#include <algorithm>

#include "room/limits.h"

namespace dw {

Result<Players> Players::open(const std::vector<PlayerRecord>& records) {
  Players players;
  for (const PlayerRecord& record : records) {
    Journey journey = DW_TRY(within(concat("player ", std::to_underlying(record.id)), decode_journey(record.journey)));
    players.players_[record.id] = {record.token_hash, record.document, std::move(journey)};
    players.by_token_[record.token_hash] = record.id;
  }
  return players;
}

PlayerId Players::identify(const Digest& token_hash) const {
  const auto found = by_token_.find(token_hash);
  return found == by_token_.end() ? PlayerId{} : found->second;
}

Result<PlayerId> Players::add(const Digest& token_hash, const Digest& document) {
  if (players_.size() >= kMaxPlayers) return fail(ErrorCode::Limit, "a room keeps at most ", kMaxPlayers, " players");
  if (by_token_.contains(token_hash)) return fail(ErrorCode::Conflict, "that token is taken");
  const uint32_t number = players_.empty() ? 1 : std::to_underlying(players_.rbegin()->first) + 1;
  const PlayerId player{number};
  players_[player] = {token_hash, document, {.name = concat("Traveler ", number)}};
  by_token_[token_hash] = player;
  mark_unsaved(player);
  return player;
}

void Players::forget(PlayerId player) {
  by_token_.erase(players_.at(player).token_hash);
  players_.erase(player);
  unsaved_.erase(player);
}

template <class Value>
void Players::update(PlayerId player, Value Journey::* field, Value value) {
  Value& stored = players_.at(player).journey.*field;
  if (stored == value) return;
  stored = std::move(value);
  mark_unsaved(player);
}

void Players::set_profile(PlayerId player, std::string name, uint8_t coat) {
  if (!name.empty()) update(player, &Journey::name, std::move(name));
  update(player, &Journey::coat, coat);
}

void Players::set_whereabouts(PlayerId player, std::optional<Whereabouts> whereabouts, const Digest& document) {
  update(player, &Journey::whereabouts, std::move(whereabouts));
  if (std::exchange(players_.at(player).document, document) != document) mark_unsaved(player);
}

void Players::restart(const Digest& document) {
  for (const auto& [id, player] : players_) set_whereabouts(id, std::nullopt, document);
}

bool Players::has_receipt(PlayerId player, IntentId intent) const {
  return std::ranges::contains(journey(player).receipts, intent);
}

void Players::set_receipts(PlayerId player, std::vector<IntentId> receipts) {
  if (receipts.size() > kMaxReceipts) receipts.erase(receipts.begin(), receipts.end() - kMaxReceipts);
  update(player, &Journey::receipts, std::move(receipts));
}

std::vector<PlayerRecord> Players::take_unsaved() {
  std::vector<PlayerRecord> records;
  for (const PlayerId id : std::exchange(unsaved_, {})) {
    const Player& player = players_.at(id);
    records.push_back({id, player.token_hash, player.document, encode_journey(player.journey)});
  }
  return records;
}

std::vector<PlayerRecord> Players::records_after_restart(const Digest& document) const {
  Players restarted = *this;
  restarted.restart(document);
  for (const auto& [id, player] : players_) restarted.mark_unsaved(id);
  return restarted.take_unsaved();
}

}  // namespace dw
