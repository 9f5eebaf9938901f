#include "support/simulated_site.h"

#include <stdexcept>

#include "core/check.h"
#include "protocol/wire.h"

namespace dw {
namespace {

constexpr Millis kStepMs = 4;

template <class Value>
Value or_throw(Result<Value> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

Bytes refusal(std::string_view code) {
  return to_bytes(as_bytes(concat(R"({"error": {"code": ")", code, R"(", "message": "the site says no"}})")));
}

}  // namespace

SimulatedSite::SimulatedSite(std::string_view world, RoomSettings settings, WorldShelf models)
    : shelf(std::move(models)), settings_(std::move(settings)) {
  settings_.build = build_id();
  const Content& content = *publish(world).content;
  ledger.head = {revision_, content.document_hash, content.hash};
  open_room();
}

void SimulatedSite::open_room() {
  ++ledger.epoch;
  if (storage) ledger = storage->claim();
  settings_.seed = ++openings_;
  room_ = or_throw(Room::open(settings_, worlds_.at(ledger.head.document).content, ledger, *this, now_));
}

const CompiledWorld& SimulatedSite::publish(std::string_view text) {
  CompiledWorld world = or_throw(shelf.compile(text));
  files_[concat("/api/rooms/test/revisions/", world.document.hash.hex(), "/content")] = world.manifest;
  for (const auto& [hash, part] : world.texts) files_["/api/content/" + hash.hex()] = part;
  for (const PublishedAsset& model : world.assets)
    files_["/api/content/" + model.cooked.hash.hex()] = model.cooked.bytes;
  const Digest hash = world.document.hash;
  return worlds_[hash] = std::move(world);
}

void SimulatedSite::serve(HttpMethod method, const std::string& path, const std::function<void(int, Bytes)>& respond) {
  if (!room_) return respond(proxy_status, {});
  if (path.ends_with("/health")) return respond(200, {});
  if (method == HttpMethod::Get)
    return files_.contains(path) ? respond(200, *files_.at(path)) : respond(404, refusal("not_found"));

  const SessionRequestId request{++last_id_};
  const std::string token = concat("token-", last_id_);
  sessions_[request] = [respond, token](bool opened) {
    respond(opened ? 200 : 503,
            opened ? to_bytes(as_bytes(concat(R"({"token": ")", token, R"("})"))) : refusal("unavailable"));
  };
  touched_ = true;
  room_->open_session(request, {.identity = sha256(token)});
}

std::string SimulatedSite::open_session() {
  std::string token;
  serve(HttpMethod::Post, "",
        [&](int status, const Bytes& body) { token = Response{{}, status, body}.text_at("/token"); });
  run_until([&] { return !token.empty(); });
  return token;
}

SimulatedPlayer& SimulatedSite::start_player(ClientSettings settings, Latency latency) {
  settings.room = "test";
  settings.seed = ++last_id_;
  return players_.emplace_back(*this, std::move(settings), latency);
}

SimulatedPlayer& SimulatedSite::join(std::string name, Latency latency, std::string token) {
  SimulatedPlayer& player = start_player({.token = std::move(token), .name = std::move(name)}, latency);
  run_until([&] { return player.is_playing() && player.client.own_traveler(); });
  return player;
}

RawSocket& SimulatedSite::join_raw(const std::string& token) {
  RawSocket& socket = dial();
  socket.say(Hello{.build = settings_.build, .token = token});
  run_until([&] { return !socket.all<Load>().empty(); });
  socket.say(Loaded{socket.last<Load>().epoch, socket.last<Load>().offer.content, now_});
  run_until([&] { return !socket.all<Roster>().empty(); });
  return socket;
}

void SimulatedSite::run(Millis duration) {
  const Millis end = now_ + duration;
  run_until([&] { return now_ >= end; }, duration + kStepMs);
}

void SimulatedSite::run_until(const std::function<bool()>& done, Millis limit) {
  for (const Millis end = now_ + limit; !done(); now_ += kStepMs) {
    if (now_ > end) throw std::runtime_error("what the test waits for never happened");
    for (SimulatedPlayer& player : players_) {
      if (!player.frozen && now_ >= player.busy_until) player.client.advance(player.clock());
    }
    // The room is driven as a real host drives it: after events, and when it has asked to be woken.
    if (room_ && ((room_lag_ms == 0 && std::exchange(touched_, false)) ||
                  room_->next_wake().value_or(now_ + 1) + room_lag_ms <= now_))
      room_->advance(now_);
    while (!events_.empty() && events_.begin()->first <= now_) {
      events_.extract(events_.begin()).mapped()();
      touched_ = true;
    }
  }
}

Result<Operation> SimulatedSite::propose(std::string_view world, ApplyPolicy policy) {
  touched_ = true;
  return room_->propose(++revision_, publish(world).content, policy, now_);
}

Operation SimulatedSite::apply(std::string_view world, ApplyPolicy policy) {
  or_throw(propose(world, policy));
  run_until([&] { return operation.state != OperationState::Preparing; }, 40'000);
  return operation;
}

void SimulatedSite::crash(Millis downtime) {
  room_.reset();
  ++openings_;
  for (const auto& [connection, endpoint] : std::exchange(endpoints_, {})) {
    endpoint->report_close(connection, CloseCode::Broken, "");
  }
  for (const auto& [request, answer] : std::exchange(sessions_, {})) answer(false);
  run(downtime);
  open_room();
}

State SimulatedSite::stored_state() const { return or_throw(decode_state(ledger.state)).state; }

void SimulatedSite::send(ConnectionId connection, ByteView message) {
  Endpoint* endpoint = endpoints_.at(connection);
  ++endpoint->writes_down;
  const auto deliver = [&](ByteView part) {
    if (kind_of(part) == endpoint->lost_down) return Result<>();
    endpoint->toward_client(connection, [endpoint, bytes = to_bytes(part)] { endpoint->on_message(bytes); });
    return Result<>();
  };
  DW_CHECK(endpoint->lost_down ? unbundle(message, deliver) : deliver(message));
}

void SimulatedSite::close(ConnectionId connection, CloseCode code, std::string_view reason) {
  endpoints_.extract(connection).mapped()->report_close(connection, code, std::string(reason));
}

void SimulatedSite::commit(Commit commit) {
  ++commits;
  const bool struck = fault && (commit.head || !fault->only_revisions);
  const std::optional<Fault> befalling = struck ? std::exchange(fault, std::nullopt) : std::nullopt;
  at(now_ + commit_ms, [this, commit = std::move(commit), befalling, opening = openings_] {
    const Result<> stored = storage ? storage->write(commit) : Result<>();
    if (opening != openings_) return;
    if (storage) return room_->finish_commit(stored, now_);
    if (commit.epoch != ledger.epoch) return room_->finish_commit(fail(ErrorCode::Conflict, "fenced"), now_);
    if (!befalling || befalling->written) ledger.write(commit);
    room_->finish_commit(befalling ? fail(befalling->code, "the disk failed") : Result<>(), now_);
  });
}

void SimulatedSite::recall(std::vector<Digest> token_hashes) {
  recalls.push_back(token_hashes.size());
  Result<std::vector<Recalled>> found = storage ? storage->recall(token_hashes) : ledger.recall(token_hashes);
  if (recalls_fail) found = fail(ErrorCode::Unavailable, "the disk failed");
  at(now_ + recall_ms, [this, found, opening = openings_] {
    if (opening == openings_) room_->finish_recall(found, now_);
  });
}

void SimulatedSite::claim_progress(const std::set<PlayerId>& players) {
  at(now_ + recall_ms,
     [this, claimed = storage->claim_progress(std::vector(std::from_range, players)), opening = openings_] {
       if (opening == openings_) room_->finish_claim(claimed, now_);
     });
}

void SimulatedSite::load_revision(const Digest& document) {
  ++revisions_loaded;
  at(now_ + commit_ms, [this, document, opening = openings_] {
    if (opening != openings_) return;
    using Loaded = Result<std::shared_ptr<const Content>>;
    Result<> retained = storage ? storage->check_retained(document) : Result<>();
    if (archive_fault) retained = fail(*archive_fault, "the archive failed");
    const Loaded loaded = retained.transform([&] { return worlds_.at(document).content; });
    room_->finish_revision_load(document, loaded, now_);
  });
}

void SimulatedSite::session_opened(SessionRequestId request, Result<PlayerId> player) {
  sessions_.extract(request).mapped()(player.has_value());
}

}  // namespace dw
