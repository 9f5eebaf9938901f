#include "room/sessions/journeys.h"

#include <algorithm>

#include "core/check.h"
#include "room/limits.h"

namespace dw {

namespace {

std::string first_name_of(PlayerId player) { return concat("Traveler ", std::to_underlying(player)); }

}  // namespace

PlayerId Journeys::identify(const Digest& token_hash) const {
  const auto found = by_token_.find(token_hash);
  return found == by_token_.end() ? PlayerId{} : found->second;
}

Result<PlayerId> Journeys::add(const Digest& token_hash, const Digest& document) {
  if (last_number_ >= kMaxPlayers) return fail(ErrorCode::Limit, "a room keeps at most ", kMaxPlayers, " players");
  if (by_token_.contains(token_hash)) return fail(ErrorCode::Conflict, "that token is taken");
  const PlayerId player{++last_number_};
  insert(player, {token_hash, document, {.name = first_name_of(player)}});
  mark_unsaved(player);
  return player;
}

Result<PlayerId> Journeys::hold(const PlayerRecord& record) {
  if (const PlayerId held = identify(record.token_hash); held != PlayerId{}) return held;
  if (std::to_underlying(record.id) > last_number_ || contains(record.id)) {
    return fail(ErrorCode::Unavailable, "another process has taken the room");
  }
  insert(record.id, {record.token_hash, record.document, DW_TRY(decode_journey(record.journey))});
  return record.id;
}

void Journeys::undo_add(PlayerId player) {
  erase(player);
  last_number_ = std::min(last_number_, std::to_underlying(player) - 1);
}

void Journeys::release_absent() {
  for (auto next = absent_.begin(); next != absent_.end();) {
    const PlayerId player = *next++;
    if (!unsaved_.contains(player)) erase(player);
  }
}

void Journeys::insert(PlayerId id, Held player) {
  DW_CHECK(id != PlayerId{} && !contains(id) && !by_token_.contains(player.token_hash));
  by_token_[player.token_hash] = id;
  held_[id] = std::move(player);
  mark_absent(id);
}

void Journeys::erase(PlayerId player) {
  by_token_.erase(held_.at(player).token_hash);
  held_.erase(player);
  unsaved_.erase(player);
  absent_.erase(player);
}

template <class Value>
void Journeys::update(PlayerId player, Value Journey::* field, Value value) {
  Value& stored = held_.at(player).journey.*field;
  if (stored == value) return;
  stored = std::move(value);
  mark_unsaved(player);
}

void Journeys::set_profile(PlayerId player, std::string name, uint8_t coat) {
  if (name.empty()) name = is_visible(of(player).name) ? of(player).name : first_name_of(player);
  update(player, &Journey::name, std::move(name));
  update(player, &Journey::coat, coat);
}

void Journeys::set_origin(PlayerId player, const Digest& address_hash, bool is_stranger) {
  update(player, &Journey::address_hash, address_hash);
  update(player, &Journey::is_stranger, is_stranger);
}

void Journeys::remember(const Simulation& simulation, const Player& player, const Digest& document) {
  set_whereabouts(player.id, whereabouts_of(simulation.live(player), player.traveler), document);
}

void Journeys::set_whereabouts(PlayerId player, std::optional<Whereabouts> whereabouts, const Digest& document) {
  update(player, &Journey::whereabouts, std::move(whereabouts));
  if (std::exchange(held_.at(player).document, document) != document) mark_unsaved(player);
}

void Journeys::restart(const Digest& document) {
  for (const auto& [id, player] : held_) set_whereabouts(id, std::nullopt, document);
}

void Journeys::set_receipts(PlayerId player, std::vector<IntentId> receipts) {
  if (receipts.size() > kMaxReceipts) receipts.erase(receipts.begin(), receipts.end() - kMaxReceipts);
  update(player, &Journey::receipts, std::move(receipts));
}

std::vector<PlayerRecord> Journeys::take_unsaved() {
  std::vector<PlayerRecord> records;
  for (const PlayerId id : std::exchange(unsaved_, {})) {
    const Held& player = held_.at(id);
    records.push_back({id, player.token_hash, player.document, encode_journey(player.journey)});
  }
  return records;
}

}  // namespace dw
