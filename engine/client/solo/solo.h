#pragma once

#include <deque>

#include "client/client.h"
#include "client/solo/solo_opening.h"
#include "room/room.h"

namespace dw {

/// Where a solo journey is kept. It may not call back before it returns.
class SaveStore {
 public:
  virtual ~SaveStore() = default;

  /// Answer with Solo::finish_save(). At most one is in flight.
  virtual void store_save(ByteView save) = 0;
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
  void open_room(SoloOpening::Opened opened, Millis now);
  void deliver(Millis now);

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
  void session_opened(SessionRequestId, Result<PlayerId>) override {}
  void load_revision(const Digest&) override {}
  void operation_changed(const Operation&) override {}

  ClientHost& network_;
  SaveStore& store_;
  std::optional<Whereabouts> start_;
  RoomSettings room_settings_;
  /// Until the room is open.
  std::optional<SoloOpening> opening_;
  Client client_;
  std::unique_ptr<Room> room_;
  PlayerRecord player_;

  /// Rises when the socket closes, so that what was still on its way is dropped.
  uint64_t connection_ = 1;
  /// Emptied by each advance().
  std::deque<std::function<void(Millis)>> in_transit_;
};

}  // namespace dw
