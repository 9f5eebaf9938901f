#include "room/sessions/journeys.h"

#include <algorithm>

#include "core/check.h"
#include "room/limits.h"

namespace dw {

namespace {

std::string first_name_of(PlayerId player) { return concat("Traveler ", std::to_underlying(player)); }

}  // namespace

Result<PlayerId> Journeys::add(const Digest& identity, const Digest& document) {
  if (last_number_ >= kMaxPlayers) return fail(ErrorCode::Limit, "a room keeps at most ", kMaxPlayers, " players");
  const PlayerId player{++last_number_};
  insert(player, {identity, document, {.name = first_name_of(player)}});
  mark_unsaved(player);
  return player;
}

Result<PlayerId> Journeys::hold(const PlayerRecord& record) {
  if (contains(record.id)) return record.id;
  if (std::to_underlying(record.id) > last_number_) {
    return fail(ErrorCode::Unavailable, "another process has taken the room");
  }
  insert(record.id, {record.identity, record.document, DW_TRY(decode_journey(record.journey))});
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
  DW_CHECK(id != PlayerId{} && !contains(id));
  held_[id] = std::move(player);
  mark_absent(id);
}

void Journeys::erase(PlayerId player) {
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
    records.push_back({id, player.identity, player.document, encode_journey(player.journey)});
  }
  return records;
}

}  // namespace dw
