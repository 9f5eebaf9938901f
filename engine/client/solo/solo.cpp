#include "client/solo/solo.h"

#include "core/check.h"
#include "reflect/codec.h"
#include "scripting/migration.h"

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

SoloOpening::SoloOpening(ClientHost& network, ContentCache& cache, std::string room, ByteView save, bool is_imported,
                         uint64_t seed)
    : requests_(network), cache_(cache), room_(std::move(room)), is_imported_(is_imported), random_(seed) {
  if (!save.empty()) save_ = decode_solo_save(save);
}

LoadRequest SoloOpening::wanted() const {
  if (!save_ || !*save_ || !(*save_)->journey.whereabouts) return {.extent = Extent::EveryPlace};
  const Whereabouts& at = *(*save_)->journey.whereabouts;
  return {at.place, Extent::EveryPlace, {Vec3(at.position)}};
}

std::optional<SoloOpening::Opened> SoloOpening::advance(Millis now) {
  if (failed_ || download_ || scripts_request_ || now < download_at_) return std::nullopt;
  if (head_ && head_->has_scripts && !scripts_) {
    scripts_request_ = requests_.start(HttpMethod::Get, scripts_path(room_, head_->document_hash));
  } else if (!own_) {
    download_.emplace(requests_, cache_, head_ ? manifest_path(room_, saved().document) : head_manifest_path(room_),
                      std::nullopt, wanted());
  } else if (!scripts_ || Instance::is_available()) {
    Result<Opened> opened = open();
    if (opened) return *std::move(opened);
    note_failure(opened.error(), now);
  }
  return std::nullopt;
}

void SoloOpening::receive(const Response& response, Millis now) {
  if (scripts_request_ == response.id) {
    scripts_request_.reset();
    if (const Result<> accepted = accept_scripts(response); !accepted) {
      // The fault is not the save's, and the head may have moved on.
      head_ = own_ = nullptr;
      note_failure(accepted.error(), now);
    }
  }
  if (!download_) return;
  Result<std::shared_ptr<const Content>> content = download_->receive(response);
  if (content && !*content) return;
  download_.reset();

  if (head_ && !content && response.is_not_found()) {
    if (is_imported_) {
      content = fail(ErrorCode::Incompatible, "it was saved in another game, or in a version that is gone");
    } else {
      // Its revision has been pruned, so it is taken for one of the head, as far as that goes.
      saved().checkpoint.clear();
      content = head_;
    }
  }
  const Result<> accepted = content.and_then([&](const auto& loaded) { return accept(loaded); });
  if (!accepted) note_failure(accepted.error(), now);
}

void SoloOpening::note_failure(const Error& error, Millis now) {
  failed_ = error.code != ErrorCode::Unavailable;
  reason_ = error.message;
  if (is_stranded() && !is_imported_) reason_ = "your journey cannot be brought up to date: " + reason_;
  download_at_ = now + backoff_.next(random_);
}

Result<> SoloOpening::accept(std::shared_ptr<const Content> content) {
  if (!head_) {
    head_ = content;
    if (save_ && !*save_) return std::unexpected(save_->error());
    if (save_ && saved().document != head_->document_hash) return {};
  }
  own_ = std::move(content);
  return {};
}

Result<> SoloOpening::accept_scripts(const Response& response) {
  DW_TRY(response.check());
  scripts_ = decode<ScriptBundle>(response.body);
  return scripts_ ? Result<>() : fail(ErrorCode::Unavailable, "the download of the scripts is damaged");
}

Result<SoloOpening::Opened> SoloOpening::open() {
  std::shared_ptr<const Content> head = head_;
  if (scripts_) {
    Content linked = *head_;
    linked.program = DW_TRY(link_program(scripts_->modules));
    head = std::make_shared<const Content>(std::move(linked));
  }
  if (!save_) return Opened{Simulation(std::move(head)), {}};

  Opened opened{DW_TRY(resume_solo(saved(), own_ == head_ ? head : own_, head)),
                {.receipts = saved().journey.receipts}};
  opened.simulation.apply(DW_TRY(migrate_scripts(opened.simulation, *head, random_.next(), [](const ScriptLine&) {})),
                          {});
  if (const Player* player = opened.simulation.find_player(kSoloPlayer)) {
    opened.journey.whereabouts = whereabouts_of(opened.simulation.live(*player), player->traveler);
  }
  return opened;
}

Solo::Solo(SoloSettings settings, ClientHost& network, SaveStore& store, ContentCache& cache, ClientView* view)
    : network_(network),
      store_(store),
      start_(std::move(settings.start)),
      upload_(upload_in(settings.client.avatar)),
      room_settings_{.capacity = 1, .build = settings.client.build, .seed = settings.client.seed, .checkpoints = true},
      opening_(std::in_place, network, cache, settings.client.room, settings.save, settings.is_imported,
               settings.client.seed),
      client_(with_token(std::move(settings.client)), *this, cache, view) {}

void Solo::advance(Millis now) {
  if (opening_) return continue_opening(now);
  client_.advance(now);
  deliver(now);
}

void Solo::deliver(Millis now) {
  do {
    for (; !in_transit_.empty(); in_transit_.pop_front()) {
      share_cells();
      in_transit_.front()(now);
    }
    share_cells();
    room_->advance(now);
  } while (!in_transit_.empty());
}

void Solo::share_cells() {
  std::shared_ptr<const Place> place = shares_cells_ ? client_.place() : nullptr;
  if (!place || place == shared_ || place->cells.empty()) return;
  shared_ = place;
  room_->use_cells(std::move(place));
}

void Solo::finish_request(RequestId id, int status, ByteView body, Millis now) {
  const uint32_t number = std::to_underlying(id);
  if ((number & kClientRequest) != 0)
    return client_.finish_request(RequestId{number ^ kClientRequest}, status, body, now);
  if (!opening_) return;
  opening_->receive({id, status, body}, now);
  continue_opening(now);
}

void Solo::continue_opening(Millis now) {
  if (std::optional<SoloOpening::Opened> opened = opening_->advance(now)) open_room(*std::move(opened), now);
}

void Solo::open_room(SoloOpening::Opened opened, Millis now) {
  const Simulation& simulation = opened.simulation;
  const Content& content = *simulation.content();
  if (const Player* player = simulation.find_player(kSoloPlayer)) room_settings_.resumed = *player;
  if (!opened.journey.whereabouts) opened.journey.whereabouts = start_;
  opened.journey.name = "Traveler";
  shares_cells_ = !content.has_scripts;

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
  in_transit_.emplace_back(
      [this](Millis now) { room_->finish_recall(std::vector{Recalled{player_.identity, player_, {}, upload_}}, now); });
}

void Solo::finish_save(Millis now) {
  room_->finish_commit({}, now);
  deliver(now);
}

}  // namespace dw
