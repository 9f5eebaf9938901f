#pragma once

#include <condition_variable>
#include <future>
#include <unordered_map>

#include "authoring/drafting.h"
#include "hosting/cluster/membership.h"
#include "hosting/rooms/peer.h"
#include "hosting/rooms/room_metrics.h"
#include "hosting/rooms/room_threads.h"

namespace dw {

/// Sockets that a room holds beyond its capacity: those yet to say hello, or on their way out.
inline constexpr size_t kMaxSpareSockets = 1024;
/// How long a room that is shutting down waits for clients to answer its close, and for its last commit.
inline constexpr Millis kFarewellMs = 1000;
inline constexpr Millis kMaxSettleMs = 20'000;
/// A list of travelers is shared by all who ask within this time, and nobody waits longer than the other for one.
inline constexpr Millis kRollFreshMs = 25;
inline constexpr Millis kMaxRollWaitMs = 50;

inline constexpr std::string_view kRoomIsOpening = "the room is opening; try again shortly";

/// One consistent view of a room, for other threads.
struct RoomStatus {
  RoomHealth health;
  /// Null while the room is not loaded.
  SharedWorld world;
  /// The latest since the room opened.
  std::optional<Operation> operation;
  RoomMetrics metrics;
  /// Why the latest commit failed, if it did. The room tries again by itself.
  std::optional<std::string> storage_error;
  std::shared_ptr<const Lease> lease;

  bool is_loaded() const { return world && (!lease || lease->holds_at(now_ms())); }
};

using Roll = std::shared_ptr<const std::vector<TravelerReport>>;

inline constexpr size_t kMaxDepartures = 100;

struct Departure {
  PlayerId player{};
  std::string name;
};

/// What a room keeps of a Peer::address().
inline Digest hash_address(std::string_view room, std::string_view address) {
  return sha256(concat(room, '\n', address));
}

/// What a room has done for it, off its own thread.
struct RoomServices {
  Ledger& ledger;
  Library& library;
  /// Holds every document that the room has run.
  Archive& archive;
  /// For commits and recalls.
  WorkQueue& disk;
  /// For compiling earlier revisions, and freeing them.
  WorkQueue& chores;
};

/// Runs a Room and its sockets on one thread. It outlasts the Room, which may be unloaded and opened again.
class HostedRoom final : public PeerHost, private RoomHost {
 public:
  struct Opened {
    std::unique_ptr<Room> room;
    SharedWorld world;
    size_t max_sockets = 0;
    HouseRules rules{};
    /// Null on a server of its own. Otherwise the room is dropped when this lapses, or a commit's outcome is unknown.
    std::shared_ptr<const Lease> lease{};
  };

  /// With `unload_after_ms`, a room that nobody has used for that long, and that has nothing left to do, is unloaded.
  HostedRoom(std::string id, std::string label, RoomServices services, RoomThread& thread,
             std::optional<Millis> unload_after_ms);

  // From any thread but a room's, while no room is loaded.
  /// Checks that the room can run from this state. Nothing is sent or stored until start().
  Result<Opened> open(RoomSettings settings, SharedWorld world, StoredRoom stored);
  /// Waits until it runs. `founding` is the apply that gave the room its head, if one just did.
  void start(Opened opened, const std::optional<Operation>& founding);

  // From any thread. `done` is called on the room's, so it must be brief.
  const std::string& id() const { return id_; }
  const std::string& label() const { return label_; }
  bool is_loaded() const;
  /// The same. If so, it stays for another `unload_after_ms`.
  bool note_use();
  RoomStatus status() const;
  void open_session(const Newcomer& newcomer, Done<PlayerId> done);
  void propose(Revision revision, ApplyPolicy policy, Done<Operation> done);
  /// Whether a proposal of it would be found compatible now.
  void check(SharedWorld world, Done<> done);
  /// The latest that there is, if the room's thread is too busy to make another in time.
  Roll travelers();
  void set_rules(HouseRules rules);
  void kick(PlayerId player);
  /// Waits for the room's thread, and for the ledger if the room does not hold the player.
  Result<PlayerReport> find_player(PlayerId player);
  /// Those who left last, since this server first ran the room. The latest is last.
  std::deque<Departure> departures() const;
  /// Closes every socket and forgets the room, storing nothing.
  void drop(CloseCode code, std::string reason);
  /// Tells the clients, and stores their positions. Call each once.
  void shut_down();
  void wait_until_stopped() { stopped_.get_future().wait(); }

  EventLoop& loop() override { return loop_; }
  ConnectionId connect(std::shared_ptr<Peer> peer) override;
  void receive(ConnectionId connection, ByteView message) override;
  void note_drop(std::string_view reason) override;
  void disconnect(ConnectionId connection) override;

 private:
  void send(ConnectionId connection, ByteView message) override;
  void close(ConnectionId connection, CloseCode code, std::string_view reason) override;
  void note_departure(PlayerId player, std::string_view name) override;
  void commit(Commit commit) override;
  void recall(std::vector<Digest> token_hashes) override;
  void session_opened(SessionRequestId request, Result<PlayerId> player) override;
  void load_revision(const Digest& document) override;
  void operation_changed(const Operation& operation) override;

  /// Lets go of a world elsewhere, since freeing a large one takes milliseconds.
  void retire(SharedWorld world);
  void take_roll();
  /// Runs the job on the room's thread, unless the room that asked for it has been unloaded by then.
  std::function<void(std::function<void()>)> way_back();
  /// Says whether there is a room, after dropping one that this server no longer holds.
  bool keep_if_held(Millis now);
  void drop_now(CloseCode code, std::string_view reason);
  void unload();
  void finish_commit(const Result<>& outcome, Millis started);
  /// After the events that are ready now. Advancing after each would let a room whose ticks run late read only one
  /// message a tick.
  void advance_soon();
  void advance();
  void publish_status();
  // Each gives the time at which to look again.
  std::optional<Millis> unload_if_idle(Millis now);
  std::optional<Millis> continue_shutdown(Millis now);

  std::string id_;
  std::string label_;
  RoomServices services_;
  RoomThread& thread_;
  EventLoop& loop_ = thread_.loop;
  std::optional<Millis> unload_after_ms_;
  Timer timer_;

  // Only for the room's thread.
  std::unique_ptr<Room> room_;
  uint64_t unloadings_ = 0;
  size_t max_sockets_ = 0;
  uint64_t last_id_ = 0;
  std::unordered_map<ConnectionId, std::shared_ptr<Peer>> peers_;
  std::unordered_map<SessionRequestId, Done<PlayerId>> sessions_;
  SharedWorld proposed_;
  RoomStatus status_;
  bool advance_posted_ = false;
  std::optional<Millis> shutdown_started_;
  bool has_stopped_ = false;

  mutable std::mutex published_mutex_;
  RoomStatus published_;
  Millis used_at_ = 0;
  Roll roll_ = std::make_shared<const std::vector<TravelerReport>>();
  Millis roll_taken_at_ = 0;
  bool roll_wanted_ = false;
  std::condition_variable roll_taken_;
  std::deque<Departure> departures_;

  std::promise<void> stopped_;
};

}  // namespace dw
