#include "support/simulated_ledger.h"

#include <algorithm>

#include "core/sorted.h"

namespace dw {

void SimulatedLedger::write(const Commit& commit) {
  shared = commit.shared;
  for (const PlayerRecord& record : commit.players) put_sorted(players, record);
  if (!players.empty()) last_player = players.back().id;
  if (!commit.head) return;

  ++epoch;
  head = *commit.head;
  for (PlayerRecord& record : players) {
    if (commit.journeys != Journeys::Kept) record.document = head.document;
    if (commit.journeys == Journeys::Restarted) record.journey = restart_journey(record.journey);
  }
}

std::vector<PlayerRecord> SimulatedLedger::find_players(std::span<const Digest> token_hashes) const {
  std::vector<PlayerRecord> found;
  for (const PlayerRecord& record : players) {
    if (std::ranges::contains(token_hashes, record.token_hash)) found.push_back(record);
  }
  return found;
}

}  // namespace dw
