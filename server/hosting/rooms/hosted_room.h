#pragma once

#include <future>
#include <unordered_map>

#include "authoring/drafting.h"
#include "core/allowance.h"
#include "hosting/cluster/membership.h"
#include "hosting/rooms/peer_table.h"
#include "hosting/rooms/room_board.h"
#include "hosting/rooms/room_jobs.h"
#include "hosting/rooms/room_threads.h"
#include "hosting/voice/hosted_voice.h"

namespace dw {

/// Sockets that a room holds beyond its capacity: those yet to say hello, or on their way out.
inline constexpr size_t kMaxSpareSockets = 1024;
/// How long a room that is shutting down waits for clients to answer its close, and for its last commit.
inline constexpr Millis kFarewellMs = 1000;
inline constexpr Millis kMaxSettleMs = 20'000;
inline constexpr std::string_view kRoomIsOpening = "the room is opening; try again shortly";

/// What a room keeps of a Peer::address().
inline Digest hash_address(std::string_view room, std::string_view address) {
  return sha256(concat(room, '\n', address));
}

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
    std::shared_ptr<const WorldBoards> boards{};
  };

  /// With `unload_after_ms`, a room that nobody has used for that long, and that has nothing left to do, is unloaded.
  HostedRoom(std::string id, std::string label, const RoomServices& services, RoomThread& thread,
             RoomThread& voice_thread, std::optional<Millis> unload_after_ms);

  // From any thread but a room's, while no room is loaded.
  /// Checks that the room can run from this state. Nothing is sent or stored until start().
  Result<Opened> open(RoomSettings settings, SharedWorld world, StoredRoom stored);
  /// Waits until it runs. `founding` is the apply that gave the room its head, if one just did.
  void start(Opened opened, const std::optional<Operation>& founding);

  // From any thread. `done` is called on the room's, so it must be brief.
  const std::string& id() const { return id_; }
  const std::string& label() const { return label_; }
  const WorldKey& world() const { return world_; }
  bool is_public() const { return analytics_ != nullptr; }
  bool is_loaded() const { return board_.is_loaded(); }
  /// The same. If so, it stays for another `unload_after_ms`.
  bool note_use() { return board_.note_use(); }
  RoomStatus status() const { return board_.status(); }
  HostedVoice& voice() { return voice_; }
  const HostedVoice& voice() const { return voice_; }
  void open_session(const Newcomer& newcomer, Done<PlayerId> done);
  void propose(Revision revision, ApplyPolicy policy, Done<Operation> done);
  /// Whether a proposal of it would be found compatible now.
  void check(SharedWorld world, Done<> done);
  /// The latest that there is, if the room's thread is too busy to make another in time.
  TravelerList travelers();
  void set_rules(HouseRules rules);
  void set_world_boards(std::shared_ptr<const WorldBoards> boards);
  void kick(PlayerId player, std::string reason);
  /// Waits for the room's thread, and for the ledger if the room does not hold the player.
  Result<PlayerReport> find_player(PlayerId player);
  std::deque<Departure> departures() const { return board_.departures(); }
  std::vector<LoggedLine> script_lines(uint64_t after) const { return board_.script_lines(after); }
  // These wait for the room's thread.
  Result<std::string> script_state();
  std::vector<SaidLine> recent_chat(PlayerId reporter, PlayerId accused);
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
  void note_refusal() override { ++status_.metrics.refused; }
  void note_arrival(PlayerId player) override;
  void note_departure(PlayerId player, std::string_view name) override;
  void note_script_line(const ScriptLine& line) override;
  void set_acoustics(const std::shared_ptr<const Acoustics>& acoustics) override { voice_.set_acoustics(acoustics); }
  void commit(Commit commit) override;
  void recall(std::vector<Digest> token_hashes) override;
  void claim_progress(const std::set<PlayerId>& players) override;
  void session_opened(SessionRequestId request, Result<PlayerId> player) override;
  void load_revision(const Digest& document) override;
  void operation_changed(const Operation& operation) override;

  static constexpr std::string_view kReopening = "the room is reopening";

  /// Runs the job on the room's thread.
  void wait_for(const std::function<void()>& job);
  /// And then advances it. Does nothing if there is no room.
  void tell_room(const std::function<void(Millis now)>& tell);
  /// Says whether there is a room, after dropping one that this server no longer holds.
  bool keep_if_held(Millis now);
  void drop_now(CloseCode code, std::string_view reason);
  void unload();
  /// After the events that are ready now. Advancing after each would let a room whose ticks run late read only one
  /// message a tick.
  void advance_soon();
  void advance();
  void report_strain(const RoomHealth& health) const;
  void publish_status();
  // Each gives the time at which to look again.
  std::optional<Millis> unload_if_idle(Millis now);
  std::optional<Millis> continue_shutdown(Millis now);

  std::string id_;
  std::string label_;
  WorldKey world_;
  Analytics* analytics_;
  RoomThread& thread_;
  EventLoop& loop_ = thread_.loop;
  std::optional<Millis> unload_after_ms_;
  RoomJobs jobs_;
  RoomBoard board_;
  Timer timer_;
  HostedVoice voice_;

  // Only for the room's thread.
  std::unique_ptr<Room> room_;
  size_t max_sockets_ = 0;
  uint64_t last_id_ = 0;
  PeerTable peers_;
  std::unordered_map<SessionRequestId, Done<PlayerId>> sessions_;
  SharedWorld proposed_;
  RoomStatus status_;
  Allowance script_errors_;
  bool advance_posted_ = false;
  std::optional<Millis> shutdown_started_;
  bool has_stopped_ = false;

  std::promise<void> stopped_;
};

}  // namespace dw
