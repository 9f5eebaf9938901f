#pragma once

#include "core/random.h"
#include "room/barrier.h"
#include "room/input_queue.h"
#include "room/players.h"
#include "room/replication.h"
#include "room/tick_clock.h"

namespace dw {

/// The one implementation of Room. Its methods are spread over seven files, as the headings below say.
class Authority final : public Room {
 public:
  Authority(RoomSettings settings, Simulation simulation, const StoredRoom& stored, RoomHost& host, Millis now);

  void open_session(SessionRequestId request, const Newcomer& newcomer) override;
  void connect(ConnectionId id, const Digest& address_hash, Millis now) override;
  void receive(ConnectionId id, ByteView message, Millis now) override;
  void disconnect(ConnectionId id, Millis now) override;
  void advance(Millis now) override;
  std::optional<Millis> next_wake() const override;
  void finish_commit(const Result<>& outcome, Millis now) override;
  void finish_recall(const Result<std::vector<PlayerRecord>>& records, Millis now) override;
  Result<Operation> propose(uint64_t revision, std::shared_ptr<const Content> content, ApplyPolicy policy,
                            Millis now) override;
  Result<> check(const Content& content) const override { return simulation_.check_compatible(content); }
  void finish_revision_load(const Digest& document, const Result<std::shared_ptr<const Content>>& content,
                            Millis now) override;
  void set_rules(HouseRules rules, Millis now) override;
  void kick(PlayerId player, Millis now) override;
  std::optional<PlayerReport> find_player(PlayerId player) const override;
  void shut_down(Millis now) override;
  bool is_settled() const override;
  RoomHealth health() const override;
  std::vector<TravelerReport> travelers() const override;

 private:
  struct Connection {
    ConnectionId id{};
    Digest address_hash;
    /// Known once its hello has been matched to a player.
    PlayerId player{};
    /// Held while its traveler is in the world.
    std::optional<Slot> slot;
    /// It runs the head, so its inputs and intents count.
    bool writer = false;
    /// It is loading the head alone, so no revision waits for it.
    bool catching_up = false;
    /// Its journey is of an earlier revision, which is being fetched, so it has been offered nothing yet.
    bool migrating = false;
    /// The offer that it holds is of a place that its traveler has yet to enter.
    bool arriving = false;
    uint32_t crossings = 0;
    bool hidden = false;
    Millis heard_at = 0;
    /// For the hello, and then for each Loaded.
    std::optional<Millis> deadline;
    size_t queued_intents = 0;
    InputQueue inputs;
    Allowance chat;
  };

  /// What a hello says of its player.
  struct Greeting {
    Digest token_hash;
    std::string name;
    uint8_t coat = 0;
  };

  /// A question to the ledger that is in flight.
  struct Recall {
    Epoch epoch = 0;
    std::set<Digest> token_hashes{};
  };

  struct SessionRequest {
    SessionRequestId id{};
    Newcomer newcomer;
  };

  struct QueuedIntent {
    ConnectionId connection{};
    Intent intent;
  };

  /// A commit in flight, and what to say or undo when it ends.
  struct Batch {
    Story story;
    size_t cues = 0;
    std::vector<std::pair<ConnectionId, Receipt>> receipts;
    std::map<PlayerId, std::vector<IntentId>> receipts_before;
    std::vector<std::pair<SessionRequestId, PlayerId>> sessions;
    std::vector<PlayerId> players;
    /// The simulation under the revision being committed.
    std::optional<Simulation> fork;
  };

  // authority.cpp: time, and messages in and out.
  bool is_stepping() const { return !simulation_.visitors().empty() && !is_swapping(); }
  void run_tick(Millis now);
  Result<> dispatch(Connection& connection, ByteView bytes, Millis now);
  void handle(Connection& connection, const Ping& ping, Millis now);
  void handle(Connection& connection, const KeyframeRequest& request, Millis now);
  void handle(Connection& connection, const Visibility& visibility, Millis now);
  void send(ConnectionId connection, const RoomMessage& message) { outbox_.send(connection, encode_message(message)); }

  // news.cpp: what everyone hears of, besides travelers.
  void handle(Connection& connection, const Chat& chat, Millis now);
  /// To everyone in the world, or in one place of it, along with their next snapshots.
  void broadcast(const RoomMessage& message, const Place* only_in = nullptr);
  Shared describe_shared(bool complete) const;
  /// Tells everyone when commits keep failing, and when they work again.
  void report_storage(bool works);
  void send_tracks();
  void send_props();

  // greeting.cpp: from a hello to a player whose journey is of the head.
  bool has_greeted(const Connection& connection) const;
  void handle(Connection& connection, const Hello& hello, Millis now);
  void recall_if_due();
  void greet_recalled(Connection& connection, const Greeting& greeting, std::span<const PlayerRecord> records,
                      Millis now);
  void greet(Connection& connection, PlayerId player, const Greeting& greeting, Millis now);

  // admission.cpp: from a socket to a traveler, and back.
  void handle(Connection& connection, const Loaded& loaded, Millis now);
  void offer_head(Connection& connection, Millis deadline);
  const std::string& place_needed_by(PlayerId player) const;
  void begin_crossing(Connection& connection, Millis now);
  void admit(Connection& connection, Millis client_sent, Millis now);
  void close(ConnectionId id, CloseCode code, std::string_view reason, Millis now);
  void close_all(CloseCode code, std::string_view reason, Millis now);
  void drop(ConnectionId id, std::string_view reason, Millis now);
  void sweep_connections(Millis now);

  // house_rules.cpp: what the room's owner has decided.
  /// Closes the connection, and says so, if the player may not come in.
  bool turn_away(ConnectionId connection, PlayerId player, Millis now);

  // commits.cpp: durable first, announced second.
  void handle(Connection& connection, const Intent& intent, Millis now);
  bool has_unsaved() const;
  std::optional<Millis> next_save() const;
  std::optional<Millis> next_settling() const;
  void commit_if_due(Millis now);
  Receipt decide(Batch& batch, const Connection& connection, const Intent& intent);
  void add_sessions(Batch& batch);
  void submit(Batch batch);
  void announce(Batch& batch, Millis now);
  void undo(Batch& batch, const Error& error, Millis now);
  void remember_whereabouts(const Visitor& visitor);
  void watch_absent_owners(Millis now);
  void latch(const Error& error, Millis now);

  // revisions.cpp: prepare, fork, persist, announce.
  bool is_swapping() const { return barrier_ && barrier_->stage() != Barrier::Stage::Preparing; }
  void handle(Connection& connection, const Prepared& prepared, Millis now);
  void excuse(const Connection& connection);
  void let_down(const Connection& connection, std::string_view how, Millis now);
  void advance_barrier(Millis now);
  void commit_fork(Millis now);
  void go_live(Simulation fork, Millis now);
  void reject_revision(Obstacle obstacle, std::string reason, Millis now);

  RoomSettings settings_;
  HouseRules rules_;
  RoomHost& host_;
  Outbox outbox_{host_};
  Random random_;
  Epoch epoch_;
  RoomHead head_;
  Simulation simulation_;
  Players players_;
  Replication replication_;
  TickClock clock_;

  std::map<ConnectionId, Connection> connections_;
  std::map<PlayerId, ConnectionId> online_;
  Millis next_sweep_ = 0;
  Allowance chat_;
  /// The hellos of players who are not held, while the ledger is asked for them.
  std::map<ConnectionId, Greeting> greetings_;
  std::optional<Recall> recall_;
  /// The earlier revisions that the host has been asked for. Each has a connection that waited for it.
  std::set<Digest> loading_;

  std::vector<QueuedIntent> intents_;
  std::vector<SessionRequest> session_requests_;
  std::map<PlayerId, Millis> items_return_at_;
  std::optional<Batch> in_flight_;
  /// Nothing after a commit that failed.
  std::optional<Movement> stored_movement_;
  Tick stored_tick_;
  /// Positions and returning items are not stored before this.
  Millis save_at_ = 0;
  Millis settle_at_ = 0;
  /// In a row.
  size_t failed_commits_ = 0;

  std::optional<Barrier> barrier_;
  Millis swap_began_at_ = 0;
  Millis inputs_resumed_at_ = 0;
  std::optional<std::string> latched_;
  bool stopping_ = false;
  /// Once stopping, whether the last save has been tried.
  bool saved_for_stop_ = false;
};

}  // namespace dw
