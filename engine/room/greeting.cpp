// A room holds only the players who are in it, so its memory does not grow with its visitors. Anyone else is recalled
// from the ledger at their hello. The hellos that arrive during one recall form the next.

#include "core/check.h"
#include "room/authority.h"

namespace dw {
namespace {

CloseCode close_code_for(const Error& error) {
  return error.code == ErrorCode::Unavailable ? CloseCode::TryLater : CloseCode::Stranded;
}

}  // namespace

bool Authority::has_greeted(const Connection& connection) const {
  return connection.player != PlayerId{} || greetings_.contains(connection.id);
}

void Authority::handle(Connection& connection, const Hello& hello, Millis now) {
  const auto refuse = [&](CloseCode code, std::string_view reason) { close(connection.id, code, reason, now); };
  if (hello.protocol != kProtocolVersion) {
    return refuse(CloseCode::Violation,
                  concat("this room speaks protocol ", kProtocolVersion, ", not ", hello.protocol));
  }
  if (hello.build != settings_.build) return refuse(CloseCode::WrongBuild, "the server runs another build; reload");
  if (settings_.live_revisions && hello.live_revisions != kLiveRevisionsVersion) {
    return refuse(CloseCode::Violation, "this room admits only clients with liveRevisions: 1");
  }

  connection.deadline = now + kLoadTimeoutMs;
  Greeting greeting{sha256(hello.token), hello.name, hello.coat};
  const PlayerId player = players_.identify(greeting.token_hash);
  if (player != PlayerId{}) return greet(connection, player, greeting, now);
  greetings_.emplace(connection.id, std::move(greeting));
}

void Authority::recall_if_due() {
  if (recall_ || greetings_.empty()) return;
  std::set<Digest>& asked = recall_.emplace(Recall{epoch_}).token_hashes;
  for (const auto& [id, greeting] : greetings_) {
    if (asked.size() == kMaxRecalledTokens) break;
    asked.insert(greeting.token_hash);
  }
  host_.recall({asked.begin(), asked.end()});
}

void Authority::finish_recall(const Result<std::vector<PlayerRecord>>& records, Millis now) {
  DW_CHECK(recall_);
  const Recall recall = *std::exchange(recall_, std::nullopt);
  // A revision may have restarted these journeys since they were read, so they are asked for again.
  if (recall.epoch != epoch_) return;

  for (auto next = greetings_.begin(); next != greetings_.end();) {
    const auto waiting = next++;
    if (!recall.token_hashes.contains(waiting->second.token_hash)) continue;
    const auto answered = greetings_.extract(waiting);
    if (records) {
      greet_recalled(connections_.at(answered.key()), answered.mapped(), *records, now);
    } else {
      close(answered.key(), CloseCode::TryLater, "your journey cannot be read just now", now);
    }
  }
}

void Authority::greet_recalled(Connection& connection, const Greeting& greeting, std::span<const PlayerRecord> records,
                               Millis now) {
  const auto record = std::ranges::find(records, greeting.token_hash, &PlayerRecord::token_hash);
  if (record == records.end()) {
    return close(connection.id, CloseCode::UnknownToken, "this room does not know the token", now);
  }
  const Result<PlayerId> player = players_.hold(*record);
  if (player) return greet(connection, *player, greeting, now);
  close(connection.id, close_code_for(player.error()), concat("your journey cannot be read: ", player.error().message),
        now);
}

void Authority::greet(Connection& connection, PlayerId player, const Greeting& greeting, Millis now) {
  if (turn_away(connection.id, player, now)) return;
  if (const auto other = online_.find(player); other != online_.end()) {
    // The newer socket wins, and not the later hello, which may have been held up on a socket that its page gave up.
    const ConnectionId older = std::min(other->second, connection.id);
    const bool is_stale = older == connection.id;
    close(older, CloseCode::Replaced, "you joined from another tab or device", now);
    if (is_stale) return;
  }

  connection.player = player;
  connection.catching_up = true;
  online_[player] = connection.id;
  items_return_at_.erase(player);
  players_.mark_present(player);
  players_.set_profile(player, greeting.name, greeting.coat);
  players_.set_address(player, connection.address_hash);
  players_.set_stranger(player, false);

  const Digest& document = players_.document(player);
  if (document == head_.document || !players_.journey(player).whereabouts) {
    return offer_head(connection, now + kLoadTimeoutMs);
  }
  connection.migrating = true;
  if (loading_.insert(document).second) host_.load_revision(document);
}

void Authority::finish_revision_load(const Digest& document, const Result<std::shared_ptr<const Content>>& content,
                                     Millis now) {
  loading_.erase(document);
  for (auto next = connections_.begin(); next != connections_.end();) {
    Connection& connection = (next++)->second;
    if (!connection.migrating || players_.document(connection.player) != document) continue;
    const Result<Journey> journey = content.and_then(
        [&](const auto& earlier) { return simulation_.migrate(players_.journey(connection.player), earlier); });
    if (journey) {
      players_.set_whereabouts(connection.player, journey->whereabouts, head_.document);
      offer_head(connection, now + kLoadTimeoutMs);
    } else {
      close(connection.id, close_code_for(journey.error()),
            concat("your journey cannot be brought up to date: ", journey.error().message), now);
    }
  }
}

}  // namespace dw
