#pragma once

#include <unordered_map>

#include "authoring/drafting.h"
#include "hosting/peer.h"
#include "hosting/room_metrics.h"

namespace dw {

/// Sockets that a room holds beyond its capacity: those yet to say hello, or on their way out.
inline constexpr size_t kMaxSpareSockets = 1024;
/// How long a room that is shutting down waits for clients to answer its close, and for its last commit.
inline constexpr Millis kFarewellMs = 1000;
inline constexpr Millis kMaxSettleMs = 20'000;

/// One consistent view of a room, for other threads.
struct RoomStatus {
  RoomHealth health;
  SharedWorld world;
  /// The latest since the room opened.
  std::optional<Operation> operation;
  RoomMetrics metrics;
};

/// Runs a Room and its sockets on a thread of their own, and its commits on `disk`.
class HostedRoom final : public PeerHost, private RoomHost {
 public:
  HostedRoom(std::string id, Ledger& ledger, WorkQueue& disk);
  ~HostedRoom() override;

  /// Checks that the room can run from this state. Nothing is sent or stored until start().
  Result<> open(RoomSettings settings, SharedWorld world, StoredRoom stored);
  /// `founding` is the apply that gave the room its head, if one just did.
  void start(const std::optional<Operation>& founding);

  // From any thread. `done` is called on the room's, so it must be brief.
  const std::string& id() const { return id_; }
  RoomStatus status() const;
  void open_session(const Digest& token_hash, Done<PlayerId> done);
  void propose(Revision revision, Done<Operation> done);
  /// Tells the clients, stores their positions, and then lets the thread end.
  void shut_down();
  void wait_until_stopped();

  EventLoop& loop() override { return loop_; }
  ConnectionId connect(std::shared_ptr<Peer> peer) override;
  void receive(ConnectionId connection, ByteView message) override;
  void disconnect(ConnectionId connection) override;

 private:
  void send(ConnectionId connection, ByteView message) override;
  void close(ConnectionId connection, CloseCode code, std::string_view reason) override;
  void commit(Commit commit) override;
  void session_opened(SessionRequestId request, Result<PlayerId> player) override;
  void load_revision(const Digest& document) override;
  void operation_changed(const Operation& operation) override;

  void finish_commit(const Result<>& outcome, Millis started);
  /// After the events that are ready now. Advancing after each would let a room whose ticks run late read only one
  /// message a tick.
  void advance_soon();
  void advance();
  void publish_status();
  std::optional<Millis> continue_shutdown(Millis now);

  std::string id_;
  Ledger& ledger_;
  WorkQueue& disk_;
  EventLoop loop_;
  Timer timer_;

  // Only for the room's thread.
  std::unique_ptr<Room> room_;
  size_t max_sockets_ = 0;
  uint64_t last_id_ = 0;
  std::unordered_map<ConnectionId, std::shared_ptr<Peer>> peers_;
  std::unordered_map<SessionRequestId, Done<PlayerId>> sessions_;
  SharedWorld proposed_;
  RoomStatus status_;
  bool advance_posted_ = false;
  std::optional<Millis> shutdown_started_;

  mutable std::mutex published_mutex_;
  RoomStatus published_;

  std::thread thread_;
};

}  // namespace dw
