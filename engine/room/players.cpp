#include "room/players.h"

#include <algorithm>

#include "room/limits.h"

namespace dw {

namespace {

std::string first_name_of(PlayerId player) { return concat("Traveler ", std::to_underlying(player)); }

}  // namespace

PlayerId Players::identify(const Digest& token_hash) const {
  const auto found = by_token_.find(token_hash);
  return found == by_token_.end() ? PlayerId{} : found->second;
}

Result<PlayerId> Players::add(const Digest& token_hash, const Digest& document) {
  if (last_number_ >= kMaxPlayers) return fail(ErrorCode::Limit, "a room keeps at most ", kMaxPlayers, " players");
  if (by_token_.contains(token_hash)) return fail(ErrorCode::Conflict, "that token is taken");
  const PlayerId player{++last_number_};
  insert(player, {token_hash, document, {.name = first_name_of(player)}});
  mark_unsaved(player);
  return player;
}

Result<PlayerId> Players::hold(const PlayerRecord& record) {
  if (const PlayerId held = identify(record.token_hash); held != PlayerId{}) return held;
  if (std::to_underlying(record.id) > last_number_ || contains(record.id)) {
    return fail(ErrorCode::Unavailable, "another process has taken the room");
  }
  insert(record.id, {record.token_hash, record.document, DW_TRY(decode_journey(record.journey))});
  return record.id;
}

void Players::undo_add(PlayerId player) {
  erase(player);
  last_number_ = std::min(last_number_, std::to_underlying(player) - 1);
}

void Players::release_absent() {
  for (auto next = absent_.begin(); next != absent_.end();) {
    const PlayerId player = *next++;
    if (!unsaved_.contains(player)) erase(player);
  }
}

void Players::insert(PlayerId id, Player player) {
  by_token_[player.token_hash] = id;
  players_[id] = std::move(player);
  mark_absent(id);
}

void Players::erase(PlayerId player) {
  by_token_.erase(players_.at(player).token_hash);
  players_.erase(player);
  unsaved_.erase(player);
  absent_.erase(player);
}

template <class Value>
void Players::update(PlayerId player, Value Journey::* field, Value value) {
  Value& stored = players_.at(player).journey.*field;
  if (stored == value) return;
  stored = std::move(value);
  mark_unsaved(player);
}

void Players::set_profile(PlayerId player, std::string name, uint8_t coat) {
  if (name.empty()) name = is_visible(journey(player).name) ? journey(player).name : first_name_of(player);
  update(player, &Journey::name, std::move(name));
  update(player, &Journey::coat, coat);
}

void Players::set_address(PlayerId player, const Digest& address_hash) {
  update(player, &Journey::address_hash, address_hash);
}

void Players::set_stranger(PlayerId player, bool is_stranger) { update(player, &Journey::is_stranger, is_stranger); }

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

}  // namespace dw
