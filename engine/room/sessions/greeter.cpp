#include "room/sessions/greeter.h"

#include "core/check.h"
#include "simulation/revision.h"

namespace dw {

void Greeter::handle(Connection& connection, const Hello& hello, Millis now) {
  const auto refuse = [&](CloseCode code, std::string_view reason) {
    connections_.close(connection.id, code, reason, now);
  };
  if (hello.protocol != kProtocolVersion) {
    return refuse(CloseCode::Violation,
                  concat("this room speaks protocol ", kProtocolVersion, ", not ", hello.protocol));
  }
  if (hello.build != build_) return refuse(CloseCode::WrongBuild, "the server runs another build; reload");

  connection.has_greeted = true;
  connection.deadline = now + kLoadTimeoutMs;
  waiting_.emplace(connection.id, Greeting{sha256(hello.token), hello.name, hello.coat, hello.avatar});
}

void Greeter::note_departure(PlayerId player, Millis now) {
  while (!departed_.empty() && (departed_.size() == kMaxRejoiners || now - departed_.front().second >= kRejoinMs))
    departed_.pop_front();
  departed_.emplace_back(player, now);
}

bool Greeter::is_newcomer(PlayerId player, Millis now) const {
  const auto has_just_left = [&](const auto& left) { return left.first == player && now - left.second < kRejoinMs; };
  return !connections_.find(player) && std::ranges::none_of(departed_, has_just_left);
}

void Greeter::recall_if_due() {
  if (recall_) return;
  std::erase_if(waiting_, [&](const auto& entry) { return !connections_.find(entry.first); });
  if (waiting_.empty()) return;
  std::set<Digest>& asked = recall_.emplace(Recall{world_.epoch}).token_hashes;
  for (const auto& [id, greeting] : waiting_) {
    if (asked.size() == kMaxRecalledTokens) break;
    asked.insert(greeting.token_hash);
  }
  host_.recall({asked.begin(), asked.end()});
}

void Greeter::finish_recall(const Result<std::vector<Recalled>>& recalled, Millis now) {
  DW_CHECK(recall_);
  const Recall recall = *std::exchange(recall_, std::nullopt);
  // A revision may have restarted these journeys since they were read, so they are asked for again.
  if (recall.epoch != world_.epoch) return;
  for (auto next = waiting_.begin(); next != waiting_.end();) {
    const auto waiting = next++;
    Connection* connection = connections_.find(waiting->first);
    if (!connection || !recall.token_hashes.contains(waiting->second.token_hash)) continue;
    const Greeting greeting = std::move(waiting_.extract(waiting).mapped());
    if (recalled) {
      greet_recalled(*connection, greeting, *recalled, now);
    } else {
      connections_.close(connection->id, CloseCode::TryLater, "your journey cannot be read just now", now);
    }
  }
}

void Greeter::greet_recalled(Connection& connection, const Greeting& greeting, std::span<const Recalled> recalled,
                             Millis now) {
  const auto found = std::ranges::find(recalled, greeting.token_hash, &Recalled::token_hash);
  if (found == recalled.end())
    return connections_.close(connection.id, CloseCode::UnknownToken, "this room does not know the token", now);
  if (!found->refusal.empty()) return connections_.close(connection.id, CloseCode::Removed, found->refusal, now);
  // An id that the world lacks is kept, since a revision may bring it.
  const bool is_upload = greeting.avatar.starts_with(kUploadMark);
  const bool is_own =
      found->upload && upload_in(greeting.avatar) == found->upload && !moderation_.has_removed(*found->upload);
  if (!is_upload || is_own) connection.avatar = greeting.avatar;
  const Result<PlayerId> player = journeys_.hold(found->player);
  player ? greet(connection, *found, greeting, now) : strand(connection.id, "read", player.error(), now);
}

void Greeter::greet(Connection& connection, const Recalled& known, const Greeting& greeting, Millis now) {
  const PlayerId player = known.player.id;
  if (moderation_.turn_away(connection.id, player, journeys_.of(player).is_stranger, now)) return;
  if (world_.gauge.strain() == Strain::Closed && is_newcomer(player, now)) {
    host_.note_refusal();
    return connections_.close(connection.id, CloseCode::TryLater, "the room is too busy to take anyone more", now);
  }
  if (const Connection* other = connections_.find(player)) {
    // The newer socket wins, and not the later hello, which may have been held up on a socket that its page gave up.
    const bool is_stale = connection.id < other->id;
    connections_.close(is_stale ? connection.id : other->id, CloseCode::Replaced,
                       "you joined from another tab or device", now);
    if (is_stale) return;
  }

  connections_.assign(connection, player);
  moderation_.blocks().admit(player, known.player.identity, known.blocked);
  connection.is_catching_up = true;
  journeys_.mark_present(player);
  journeys_.set_profile(player, greeting.name, greeting.coat);
  journeys_.set_origin(player, connection.address_hash, false);

  if (progress_.claim(connection, now)) follow_journey(connection, now);
}

void Greeter::follow_journey(Connection& connection, Millis now) {
  const PlayerId player = connection.player;
  const Digest& document = journeys_.document(player);
  if (document == world_.head.document || !journeys_.of(player).whereabouts) return on_ready_(connection, now);
  connection.is_migrating = true;
  if (loading_.insert(document).second) host_.load_revision(document);
}

void Greeter::finish_revision_load(const Digest& document, const Result<std::shared_ptr<const Content>>& content,
                                   Millis now) {
  loading_.erase(document);
  connections_.for_each([&](Connection& connection) {
    const PlayerId player = connection.player;
    if (!connection.is_migrating || journeys_.document(player) != document) return;
    if (!content) return strand(connection.id, "brought up to date", content.error(), now);
    journeys_.set_whereabouts(player, migrate(world_.simulation, journeys_.of(player), *content), world_.head.document);
    on_ready_(connection, now);
  });
}

void Greeter::strand(ConnectionId connection, std::string_view what, const Error& error, Millis now) {
  connections_.close(connection, error.code == ErrorCode::Unavailable ? CloseCode::TryLater : CloseCode::Stranded,
                     concat("your journey cannot be ", what, ": ", error.message), now);
}

}  // namespace dw
