#pragma once

#include <deque>

#include "client/client.h"
#include "client/connection/requests.h"
#include "client/loading/download.h"
#include "room/room.h"
#include "simulation/saves/solo_save.h"

namespace dw {

/// Gets a solo journey ready: downloads the world's head with its scripts, and if the save is of an earlier revision,
/// that too.
class SoloOpening {
 public:
  struct Opened {
    Simulation simulation;
    Journey journey;
  };

  /// `save` is empty on a first visit.
  SoloOpening(ClientHost& network, ContentCache& cache, std::string room, ByteView save, bool is_imported,
              uint64_t seed);

  /// Gives the journey once it is ready. A failure that may pass is tried again, and any other is final.
  std::optional<Opened> advance(Millis now);
  void receive(const Response& response, Millis now);

  float progress() const { return download_ ? download_->progress() : 0; }
  /// The latest failure.
  const std::string& reason() const { return reason_; }
  bool has_failed() const { return failed_; }
  /// The world is there, so it is the save that cannot be opened.
  bool is_stranded() const { return failed_ && head_; }

 private:
  /// Only the ground that the save stands on, which a newer revision may have built over.
  LoadRequest wanted() const;
  /// Only if there is one, and it could be decoded.
  SoloSave& saved() { return **save_; }
  Result<> accept(std::shared_ptr<const Content> content);
  Result<> accept_scripts(const Response& response);
  Result<Opened> open();
  void note_failure(const Error& error, Millis now);

  Requests requests_;
  ContentCache& cache_;
  std::string room_;
  /// Nothing on a first visit.
  std::optional<Result<SoloSave>> save_;
  bool is_imported_;
  Random random_;
  Backoff backoff_;

  std::optional<Download> download_;
  Millis download_at_ = 0;
  std::shared_ptr<const Content> head_;
  /// That of the save, once it is known.
  std::shared_ptr<const Content> own_;
  std::optional<RequestId> scripts_request_;
  std::optional<ScriptBundle> scripts_;
  std::string reason_;
  bool failed_ = false;
};

/// Where a solo journey is kept, and its scripts write. It may not call back before it returns.
class SaveStore {
 public:
  virtual ~SaveStore() = default;

  /// Answer with Solo::finish_save(). At most one is in flight.
  virtual void store_save(ByteView save) = 0;
  virtual void note_script_line(const ScriptLine& /*line*/) {}
};

struct SoloSettings {
  /// `room` says whose world to play. The token is not used.
  ClientSettings client;
  /// From an earlier visit; empty on the first.
  Bytes save;
  /// The save came in a file, and so may be of any game.
  bool is_imported = false;
  /// Where a first visit begins, instead of the entry.
  std::optional<Whereabouts> start;
};

/// A room and its one client, joined by a queue. The network is used only for downloads.
class Solo final : ClientHost, RoomHost {
 public:
  Solo(SoloSettings settings, ClientHost& network, SaveStore& store, ContentCache& cache, ClientView* view = nullptr);

  Client& client() { return client_; }
  const Client& client() const { return client_; }

  void advance(Millis now);
  void finish_request(RequestId id, int status, ByteView body, Millis now);
  /// Call it even if the save could not be stored: play goes on, and the next save holds everything.
  void finish_save(Millis now);

  ClientStatus status() const;

 private:
  void continue_opening(Millis now);
  void open_room(SoloOpening::Opened opened, Millis now);
  void deliver(Millis now);
  void share_cells();

  // The client's end.
  void open_socket(std::string_view path) override;
  void send(ByteView message) override;
  void close_socket() override;
  void request(RequestId id, HttpMethod method, std::string_view path) override;
  void remember_token(std::string_view, std::string_view) override {}

  // The room's end. It has no sessions to open, and no revisions.
  void send(ConnectionId connection, ByteView message) override;
  void close(ConnectionId connection, CloseCode code, std::string_view reason) override;
  void commit(Commit commit) override;
  void recall(std::vector<Digest> token_hashes) override;
  void note_script_line(const ScriptLine& line) override { store_.note_script_line(line); }
  void session_opened(SessionRequestId, Result<PlayerId>) override {}
  void load_revision(const Digest&) override {}
  void operation_changed(const Operation&) override {}

  ClientHost& network_;
  SaveStore& store_;
  std::optional<Whereabouts> start_;
  /// Nobody else sees it, so it is taken at the player's word.
  std::optional<Digest> upload_;
  RoomSettings room_settings_;
  /// Until the room is open.
  std::optional<SoloOpening> opening_;
  Client client_;
  std::unique_ptr<Room> room_;
  PlayerRecord player_;
  /// Whether the room has no cells but its client's, and the place that it last had them for.
  bool shares_cells_ = false;
  std::shared_ptr<const Place> shared_;

  /// Rises when the socket closes, so that what was still on its way is dropped.
  uint64_t connection_ = 1;
  /// Emptied by each advance().
  std::deque<std::function<void(Millis)>> in_transit_;
};

}  // namespace dw
