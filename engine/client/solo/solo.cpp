#include "client/solo/solo.h"

#include "core/check.h"

namespace dw {
namespace {

constexpr std::string_view kToken = "solo";
/// Tells the client's requests from those of the opening.
constexpr uint32_t kClientRequest = 1U << 31;

ClientSettings with_token(ClientSettings settings) {
  settings.token = kToken;
  return settings;
}

}  // namespace

void SoloOpening::advance(Millis now) {
  if (failed_ || download_ || now < download_at_) return;
  download_.emplace(requests_, cache_, head_ ? manifest_path(room_, decoded_.document) : head_manifest_path(room_),
                    std::nullopt, "", Extent::EveryPlace);
}

std::optional<SoloOpening::Opened> SoloOpening::receive(const Response& response, Millis now) {
  if (!download_) return std::nullopt;
  Result<std::shared_ptr<const Content>> content = download_->receive(response);
  if (content && !*content) return std::nullopt;
  download_.reset();
  if (head_ && !content && response.is_not_found()) {
    if (is_imported_) {
      content = fail(ErrorCode::Incompatible, "it was saved in another game, or in a version that is gone");
    } else {
      // Its revision has been pruned, so it is taken for one of the head, as far as that goes.
      decoded_.checkpoint.clear();
      content = head_;
    }
  }

  Result<std::optional<Opened>> opened = content.and_then([&](const auto& loaded) { return accept(loaded); });
  if (opened) return *std::move(opened);
  failed_ = opened.error().code != ErrorCode::Unavailable;
  reason_ = opened.error().message;
  if (is_stranded() && !is_imported_) reason_ = "your journey cannot be brought up to date: " + reason_;
  download_at_ = now + backoff_.next(random_);
  return std::nullopt;
}

Result<std::optional<SoloOpening::Opened>> SoloOpening::accept(std::shared_ptr<const Content> content) {
  if (!head_) {
    head_ = content;
    if (save_.empty()) return Opened{Simulation(std::move(content)), {}};
    decoded_ = DW_TRY(decode_solo_save(save_));
    if (decoded_.document != head_->document_hash) return std::nullopt;
  }
  Opened opened{DW_TRY(resume_solo(decoded_, content, head_)), {.receipts = decoded_.journey.receipts}};
  if (const Player* player = opened.simulation.find_player(kSoloPlayer)) {
    opened.journey.whereabouts = whereabouts_of(opened.simulation.live(*player), player->traveler);
  }
  return opened;
}

Solo::Solo(SoloSettings settings, ClientHost& network, SaveStore& store, ContentCache& cache, ClientView* view)
    : network_(network),
      store_(store),
      start_(std::move(settings.start)),
      room_settings_{.capacity = 1, .build = settings.client.build, .seed = settings.client.seed, .checkpoints = true},
      opening_(std::in_place, network, cache, settings.client.room, std::move(settings.save), settings.is_imported,
               settings.client.seed),
      client_(with_token(std::move(settings.client)), *this, cache, view) {}

void Solo::advance(Millis now) {
  if (opening_) return opening_->advance(now);
  client_.advance(now);
  deliver(now);
}

void Solo::deliver(Millis now) {
  do {
    for (; !in_transit_.empty(); in_transit_.pop_front()) in_transit_.front()(now);
    room_->advance(now);
  } while (!in_transit_.empty());
}

void Solo::finish_request(RequestId id, int status, ByteView body, Millis now) {
  const uint32_t number = std::to_underlying(id);
  if ((number & kClientRequest) != 0)
    return client_.finish_request(RequestId{number ^ kClientRequest}, status, body, now);
  if (!opening_) return;
  if (std::optional<SoloOpening::Opened> opened = opening_->receive({id, status, body}, now))
    open_room(*std::move(opened), now);
}

void Solo::open_room(SoloOpening::Opened opened, Millis now) {
  const Simulation& simulation = opened.simulation;
  const Content& content = *simulation.content();
  if (const Player* player = simulation.find_player(kSoloPlayer)) room_settings_.resumed = *player;
  if (!opened.journey.whereabouts) opened.journey.whereabouts = start_;
  opened.journey.name = "Traveler";

  player_ = {kSoloPlayer, sha256(kToken), content.document_hash, encode_journey(opened.journey)};
  StoredRoom stored{1, {0, content.document_hash, content.hash}, encode_state(simulation.saved()), kSoloPlayer};
  Result<std::unique_ptr<Room>> room = Room::open(room_settings_, simulation.content(), std::move(stored), *this, now);
  DW_CHECK(room);
  room_ = *std::move(room);
  opening_.reset();
}

ClientStatus Solo::status() const {
  if (!opening_) return client_.status();
  return {.phase = opening_->has_failed()       ? Phase::Failed
                   : opening_->reason().empty() ? Phase::Loading
                                                : Phase::Connecting,
          .reason = opening_->reason(),
          .stranded = opening_->is_stranded(),
          .progress = opening_->progress()};
}

void Solo::open_socket(std::string_view) {
  in_transit_.emplace_back([this](Millis now) {
    room_->connect(ConnectionId{connection_}, {}, now);
    client_.socket_opened(now);
  });
}

void Solo::send(ByteView message) {
  in_transit_.emplace_back([this, to = ConnectionId{connection_}, bytes = to_bytes(message)](Millis now) {
    room_->receive(to, bytes, now);
  });
}

void Solo::close_socket() {
  in_transit_.emplace_back([this, gone = ConnectionId{connection_++}](Millis now) { room_->disconnect(gone, now); });
}

void Solo::request(RequestId id, HttpMethod method, std::string_view path) {
  // Whether the server's own room is running is no concern of this one.
  if (!path.ends_with("/health")) network_.request(RequestId{std::to_underlying(id) | kClientRequest}, method, path);
}

void Solo::send(ConnectionId connection, ByteView message) {
  in_transit_.emplace_back([this, connection, bytes = to_bytes(message)](Millis now) {
    if (connection == ConnectionId{connection_}) client_.socket_message(bytes, now);
  });
}

void Solo::close(ConnectionId connection, CloseCode code, std::string_view reason) {
  in_transit_.emplace_back([this, connection, code, words = std::string(reason)](Millis now) {
    if (connection != ConnectionId{connection_}) return;
    ++connection_;
    client_.socket_closed(code, words, now);
  });
}

void Solo::commit(Commit commit) {
  if (!commit.players.empty()) player_ = std::move(commit.players.front());
  DW_CHECK(commit.replaces_state);
  store_.store_save(encode_solo_save(
      {player_.document, *decode_journey(player_.journey), std::move(commit.state), std::move(commit.checkpoint)}));
}

void Solo::recall(std::vector<Digest>) {
  in_transit_.emplace_back([this](Millis now) { room_->finish_recall(std::vector{player_}, now); });
}

void Solo::finish_save(Millis now) {
  room_->finish_commit({}, now);
  deliver(now);
}

}  // namespace dw
