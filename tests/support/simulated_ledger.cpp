#include "support/simulated_ledger.h"

#include <algorithm>

#include "core/sorted.h"

namespace dw {

void SimulatedLedger::write(const Commit& commit) {
  state.header = commit.state.header;
  if (commit.replaces_state) state.records.clear();
  bytes_written += state.header.size();
  for (const auto& [key, value] : commit.state.records) {
    auto at = std::ranges::lower_bound(state.records, key, {}, &StateRecord::key);
    if (at == state.records.end() || at->key != key) at = state.records.insert(at, {key, {}});
    at->value = value;
    if (value.empty()) state.records.erase(at);
    ++records_written;
    bytes_written += key.size() + value.size();
  }
  for (const PlayerRecord& record : commit.players) bytes_written += put_sorted(players, record).journey.size();
  if (!players.empty()) last_player = players.back().id;
  if (!commit.head) return;

  ++epoch;
  head = *commit.head;
  for (PlayerRecord& record : players) {
    if (commit.journeys != JourneyFate::Kept) record.document = head.document;
    if (commit.journeys == JourneyFate::Restarted) record.journey = restart_journey(record.journey);
  }
}

std::vector<Recalled> SimulatedLedger::recall(std::span<const Digest> token_hashes) const {
  std::vector<Recalled> found;
  for (const PlayerRecord& record : players) {
    if (std::ranges::contains(token_hashes, record.identity)) found.push_back({record.identity, record});
  }
  return found;
}

}  // namespace dw
