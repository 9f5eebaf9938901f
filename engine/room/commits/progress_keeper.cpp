#include "room/commits/progress_keeper.h"

#include <algorithm>

#include "room/limits.h"
#include "simulation/saves/progress.h"
#include "simulation/state/queries.h"

namespace dw {
namespace {

void put_row(Transaction& change, const Row& row) {
  std::visit([&](const auto& value) { change.put(row.key, value); }, row.value);
}

/// What it carried here may have been spent in another room.
void stow_what_is_gone(const Content& content, Transaction& change, PlayerId player) {
  const Loadout* before = change.state().find<Loadout>(of_player(player));
  if (!before) return;
  Loadout loadout = *before;
  std::erase_if(loadout.equipped, [&](const std::string& item) {
    return holder_of(change.state(), item) != player && !change.state().find<Stack>(of_player(player, item)) &&
           content.find_item(item);
  });
  change.update(of_player(player), std::move(loadout));
}

}  // namespace

ProgressKeeper::ProgressKeeper(bool shares, std::span<const PlayerProgress> held, RoomHost& host, RunningWorld& world,
                               Connections& connections, OnHeld on_held)
    : shares_(shares), host_(host), world_(world), connections_(connections), on_held_(std::move(on_held)) {
  // One that is damaged stops only its own player, when that comes to claim it.
  for (const PlayerProgress& progress : held) std::ignore = receive(progress);
}

Result<> ProgressKeeper::receive(const PlayerProgress& progress) {
  std::vector<Row> rows = DW_TRY(decode_progress(progress.records, progress.player));
  arriving_[progress.player] = std::move(rows);
  return {};
}

bool ProgressKeeper::is_ready(PlayerId player) const {
  return !shares_ || (held_.contains(player) && !wanted_.contains(player));
}

bool ProgressKeeper::can_claim(PlayerId player) const { return !has(player) && !wanted_.contains(player); }

bool ProgressKeeper::can_release(PlayerId player) const {
  if (asked_.contains(player) || arriving_.contains(player)) return false;
  const Connection* connection = connections_.find(player);
  if (connection && !connection->is_claiming) return false;
  const Simulation& simulation = world_.simulation;
  const bool owes_quit = simulation.content()->program && simulation.state().find<Presence>(of_player(player));
  return !owes_quit || !held_.contains(player);
}

bool ProgressKeeper::claim(Connection& connection, Millis now) {
  claims_.erase(connection.player);
  if (is_ready(connection.player)) return true;
  connection.is_claiming = true;
  claims_[connection.player] = {now, now + kClaimTimeoutMs};
  return false;
}

std::optional<Millis> ProgressKeeper::next_claim() const {
  // A swap waits for arrivals, so a stream of them must not keep it waiting.
  if (!asked_.empty() || world_.is_swapping) return std::nullopt;
  std::optional<Millis> next;
  for (const auto& [player, claim] : claims_) {
    if (can_claim(player)) next = earliest({next, claim.due});
  }
  return next;
}

void ProgressKeeper::claim_if_due(Millis now) {
  std::erase_if(claims_, [&](const auto& entry) { return !connections_.find(entry.first); });
  if (next_claim().value_or(INFINITY) > now) return;
  for (const auto& [player, claim] : claims_) {
    if (can_claim(player) && claim.due <= now && asked_.size() < kMaxClaimedPlayers) asked_.insert(player);
  }
  host_.claim_progress(asked_);
}

void ProgressKeeper::finish_claim(const Result<std::vector<PlayerProgress>>& claimed, Millis now) {
  const auto close = [&](PlayerId player, CloseCode code, std::string_view reason) {
    if (const Connection* connection = connections_.find(player)) connections_.close(connection->id, code, reason, now);
  };
  const std::set<PlayerId> asked = std::exchange(asked_, {});
  if (!claimed) {
    for (const PlayerId player : asked) close(player, CloseCode::TryLater, "your progress cannot be read just now");
    return;
  }
  for (const PlayerProgress& progress : *claimed) {
    if (!receive(progress)) close(progress.player, CloseCode::Stranded, "your progress cannot be read: it is damaged");
  }
  for (const PlayerId player : asked) {
    const auto claim = claims_.find(player);
    if (claim == claims_.end() || has(player)) continue;
    claim->second.due = now + kClaimRetryMs;
    if (now >= claim->second.deadline) close(player, CloseCode::TryLater, "another room still has your progress");
  }
}

void ProgressKeeper::hand_over(const std::set<PlayerId>& players, Millis now) {
  if (!shares_) return;
  for (const PlayerId player : players) {
    wanted_.insert(player);
    const Connection* connection = connections_.find(player);
    // One that is still claiming would take it straight back, and two tabs would never settle.
    if (connection)
      connections_.close(connection->id, CloseCode::Replaced, "you joined from another tab or device", now);
  }
}

bool ProgressKeeper::owes_release() const {
  return std::ranges::any_of(wanted_, [&](PlayerId player) { return can_release(player); });
}

bool ProgressKeeper::has_unused() const {
  return std::ranges::any_of(held_, [&](PlayerId player) { return can_release(player); });
}

void ProgressKeeper::write_arrivals(Transaction& change, Moves& moves) const {
  for (const auto& [player, stored] : arriving_) {
    const std::vector<Row> waiting = progress_of(change.state(), player);
    for (const Row& row : waiting) {
      moves.delivered.push_back(record_of(row).key);
      put_row(change, row);
    }
    for (Row row : stored) {
      if (auto* stack = std::get_if<Stack>(&row.value)) {
        const Stack* gift = change.state().find<Stack>(row.key);
        stack->count = std::min(kMaxStack, stack->count + (gift ? gift->count : 0));
      }
      put_row(change, row);
    }
    stow_what_is_gone(*world_.simulation.content(), change, player);
    moves.arrived.push_back(player);
  }
}

void ProgressKeeper::write_releases(Transaction& change, Moves& moves, bool is_save) {
  std::set<PlayerId> leaving = wanted_;
  if (is_save) leaving.insert(held_.begin(), held_.end());
  if (leaving.empty()) return;
  // What this batch has changed has to be stored first.
  for (const Row& row : change.written()) {
    if (is_progress(row) && held_.contains(row.key.player)) leaving.erase(row.key.player);
  }
  for (const PlayerId player : leaving) {
    if (!can_release(player)) continue;
    // A hello that comes meanwhile must wait, and claim it again.
    wanted_.insert(player);
    moves.released.push_back(player);
    if (!held_.contains(player)) continue;
    for (const Row& row : progress_of(change.state(), player))
      std::visit([&]<class Value>(const Value&) { change.erase<Value>(row.key); }, row.value);
  }
}

std::vector<Row> ProgressKeeper::part(std::span<const Row> rows, const Moves& moves,
                                      std::vector<PlayerProgress>& progress) const {
  std::vector<Row> own;
  std::map<PlayerId, std::vector<StateRecord>> changed;
  for (const Row& row : rows) {
    const PlayerId player = row.key.player;
    const bool has_arrived = std::ranges::binary_search(moves.arrived, player);
    if (!is_progress(row) || (!held_.contains(player) && !has_arrived)) {
      own.push_back(row);
    } else if (std::ranges::binary_search(moves.released, player)) {
      if (!row.is_erased) own.push_back(row);
    } else {
      const auto is_stored = [&](const Row& stored) { return stored.key == row.key && stored.value == row.value; };
      if (!has_arrived || row.is_erased || std::ranges::none_of(arriving_.at(player), is_stored))
        changed[player].push_back(progress_record_of(row));
    }
  }
  for (auto& [player, records] : changed) progress.push_back({player, std::move(records)});
  return own;
}

void ProgressKeeper::finish(const Moves& moves, Millis now) {
  for (const PlayerId player : moves.released) {
    held_.erase(player);
    wanted_.erase(player);
  }
  for (const PlayerId player : moves.arrived) {
    arriving_.erase(player);
    held_.insert(player);
    Connection* connection = connections_.find(player);
    if (!connection || !is_ready(player)) continue;
    claims_.erase(player);
    connection->is_claiming = false;
    on_held_(*connection, now);
  }
}

}  // namespace dw
