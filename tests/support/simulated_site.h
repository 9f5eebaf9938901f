#pragma once

#include <functional>
#include <list>
#include <map>

#include "client/client.h"
#include "presentation/presenter.h"
#include "room/room.h"
#include "support/simulated_ledger.h"
#include "support/worlds.h"

namespace dw {

class SimulatedSite;

/// One way. Messages stay in order, as on a socket.
struct Latency {
  Millis least = 5;
  Millis jitter = 0;
};

/// The far end of a simulated socket.
class Endpoint {
 public:
  Endpoint(SimulatedSite& site, Latency latency) : site_(site), latency_(latency) {}
  virtual ~Endpoint() = default;

  /// Messages of these kinds are lost on the way.
  std::optional<MessageKind> lost_up;
  std::optional<MessageKind> lost_down;
  std::optional<CloseCode> closed_with;
  std::string close_reason;
  int writes_down = 0;

  /// The socket breaks, and both ends learn of it.
  void cut();
  /// Nothing new gets through, either way, for this long.
  void stall(Millis duration);

 protected:
  friend class SimulatedSite;
  void dial();
  void transmit(ByteView message);
  void hang_up();
  virtual void on_open() {}
  virtual void on_message(ByteView message) = 0;
  virtual void on_close() {}

  SimulatedSite& site_;
  Latency latency_;

 private:
  void toward_room(std::function<void()> event);
  void toward_client(ConnectionId connection, std::function<void()> event);
  void report_close(ConnectionId connection, CloseCode code, std::string reason);

  ConnectionId connection_{};
  Millis last_up_ = 0;
  Millis last_down_ = 0;
};

/// A production client, with a view that records what it is told.
class SimulatedPlayer final : public Endpoint, ClientHost, ClientView {
 public:
  SimulatedPlayer(SimulatedSite& site, const ClientSettings& settings, Latency latency)
      : Endpoint(site, latency), token(settings.token), client(settings, *this, cache_, this) {}

  ClientStatus status() const { return client.status(); }
  Vec3 position() const { return Vec3(status().position); }
  bool is_playing() const { return status().phase == Phase::Playing; }
  /// The page is closed.
  void quit();

  std::string token;
  /// A frozen page neither steps nor pings.
  bool frozen = false;
  /// Its own clock reads `clock_offset` more than `clock_rate` times the site's.
  Millis clock_offset = 0;
  double clock_rate = 1;
  Millis clock() const;
  /// Until this time of the site's it is not advanced, though messages reach it.
  Millis busy_until = 0;
  /// If set, these see each message before the room or the client does.
  std::function<void(ByteView)> tap_up;
  std::function<void(ByteView)> tap_down;
  /// Nothing reaches it, but its socket stays open.
  bool deaf = false;
  /// How long staging takes, and how it ends.
  Millis staging_ms = 10;
  Result<> staging_outcome;
  std::vector<std::string> downloads;
  bool downloads_fail = false;
  /// What presentation would show.
  std::map<PlayerId, Actor> actors;
  std::vector<std::string> hidden_objects;
  /// If it is there from the start, it is told everything too.
  std::optional<Presenter> presenter;

 private:
  ContentCache cache_;

 public:
  Client client;

 private:
  void on_open() override;
  void on_message(ByteView message) override;
  void on_close() override;

  void open_socket(std::string_view) override { dial(); }
  void send(ByteView message) override;
  void close_socket() override { hang_up(); }
  void request(RequestId id, HttpMethod method, std::string_view path) override;
  void remember_token(std::string_view issued, std::string_view) override { token = issued; }

  Result<> stage(Generation generation, std::shared_ptr<const Content>, std::string_view) override;
  void discard_staged() override {}
  size_t max_avatars() const override { return presenter ? presenter->max_avatars() : 0; }
  void activate(Generation generation) override;
  void present(const Record& record, Millis now) override;
  std::optional<Millis> travelers_shown_at(Millis now) override {
    return presenter ? presenter->travelers_shown_at(now) : std::nullopt;
  }

  Generation generation_ = 0;
};

/// A socket that says only what the test makes it say.
class RawSocket final : public Endpoint {
 public:
  explicit RawSocket(SimulatedSite& site) : Endpoint(site, {.least = 0}) { dial(); }

  using Endpoint::transmit;
  void say(const ClientMessage& message) { transmit(encode_message(message)); }
  void send_inputs(Tick first_tick, Input input, std::optional<Epoch> epoch = {});

  template <class Message>
  std::vector<Message> all() const {
    std::vector<Message> found;
    for (const RoomMessage& message : messages_) {
      if (const auto* wanted = std::get_if<Message>(&message)) found.push_back(*wanted);
    }
    return found;
  }
  template <class Message>
  Message last() const {
    const std::vector<Message> found = all<Message>();
    return found.at(found.size() - 1);
  }

  SnapshotReader snapshots;
  /// From the last snapshot.
  Traveler own;

 private:
  void on_message(ByteView message) override;

  std::vector<RoomMessage> messages_;
};

/// Keeps a site's room instead of its own `ledger`.
class SimulatedStorage {
 public:
  virtual ~SimulatedStorage() = default;

  virtual SimulatedLedger claim() = 0;
  /// A commit may come after its process has died.
  virtual Result<> write(const Commit& commit) = 0;
  virtual Result<std::vector<Recalled>> recall(std::span<const Digest> token_hashes) = 0;
  /// Only for a room that shares progress.
  virtual Result<std::vector<PlayerProgress>> claim_progress(std::span<const PlayerId>) { return {}; }
  virtual Result<> check_retained(const Digest& document) = 0;
};

/// A production room on a simulated clock, network and ledger.
class SimulatedSite final : RoomHost {
 public:
  /// `models` holds those that the world names.
  explicit SimulatedSite(std::string_view world, RoomSettings settings = {.live_revisions = true},
                         WorldShelf models = {});

  /// Neither runs the clock.
  SimulatedPlayer& start_player(ClientSettings settings, Latency latency = {});
  RawSocket& dial() { return sockets_.emplace_back(*this); }
  /// These run it until the traveler is in the world.
  SimulatedPlayer& join(std::string name, Latency latency = {}, std::string token = {});
  RawSocket& join_raw(const std::string& token);
  std::string open_session();

  void run(Millis duration);
  /// Throws if it has not happened within `limit`.
  void run_until(const std::function<bool()>& done, Millis limit = 20'000);

  Result<Operation> propose(std::string_view world, ApplyPolicy policy = {});
  /// Proposes, and runs until the operation has ended.
  Operation apply(std::string_view world, ApplyPolicy policy = {});

  /// The process dies, and after `downtime` another opens the room from the ledger.
  void crash(Millis downtime = 1000);

  /// Opens the room again, as a public one in that storage.
  void share_progress(SimulatedStorage& shared) {
    storage = &shared;
    settings_.shares_progress = true;
    crash(0);
  }
  void set_rules(HouseRules rules) {
    touched_ = true;
    room_->set_rules(std::move(rules), now_);
  }

  Millis now() const { return now_; }
  Room& room() { return *room_; }
  State stored_state() const;

  /// For latencies and clients.
  void set_seed(uint64_t seed) { random_ = Random(seed), last_id_ = seed << 20; }

  SimulatedLedger ledger;
  /// It counts from the room's next opening.
  SimulatedStorage* storage = nullptr;
  Millis commit_ms = 4;
  /// The room is advanced only this long after it has asked to be, as on a thread that has too much to do.
  Millis room_lag_ms = 0;
  struct Fault {
    ErrorCode code = ErrorCode::Unavailable;
    bool written = false;
    bool only_revisions = false;
  };
  /// Befalls the next commit.
  std::optional<Fault> fault;
  int commits = 0;
  /// What a request gets while the room is down. Zero is no answer.
  int proxy_status = 0;
  /// A recall or a claim is done at once, and its answer takes this long, so commits can overtake it.
  Millis recall_ms = 0;
  bool recalls_fail = false;
  /// How many tokens each recall has asked about.
  std::vector<size_t> recalls;
  /// Befalls each request for an earlier revision.
  std::optional<ErrorCode> archive_fault;
  int revisions_loaded = 0;
  Operation operation;
  std::vector<ScriptLine> script_lines;
  /// The latest. Null until the room has had any.
  std::shared_ptr<const Acoustics> acoustics;
  WorldShelf shelf;

 private:
  friend class Endpoint;
  friend class SimulatedPlayer;

  void at(Millis time, std::function<void()> event) { events_.emplace(time, std::move(event)); }
  void open_room();
  const CompiledWorld& publish(std::string_view world);
  void serve(HttpMethod method, const std::string& path, const std::function<void(int, Bytes)>& respond);

  void send(ConnectionId connection, ByteView message) override;
  void close(ConnectionId connection, CloseCode code, std::string_view reason) override;
  void note_script_line(const ScriptLine& line) override { script_lines.push_back(line); }
  void set_acoustics(const std::shared_ptr<const Acoustics>& latest) override { acoustics = latest; }
  void commit(Commit commit) override;
  void recall(std::vector<Digest> token_hashes) override;
  void claim_progress(const std::set<PlayerId>& players) override;
  void session_opened(SessionRequestId request, Result<PlayerId> player) override;
  void load_revision(const Digest& document) override;
  void operation_changed(const Operation& changed) override { operation = changed; }

  RoomSettings settings_;
  Random random_{7};
  Millis now_ = 1000;
  std::multimap<Millis, std::function<void()>> events_;
  std::unique_ptr<Room> room_;
  /// Also names the room's process: what an earlier one had under way is lost.
  uint64_t openings_ = 0;
  bool touched_ = false;
  uint64_t last_id_ = 0;
  uint64_t revision_ = 1;
  std::map<Digest, CompiledWorld> worlds_;
  std::map<std::string, SharedBytes> files_;
  std::map<ConnectionId, Endpoint*> endpoints_;
  std::map<SessionRequestId, std::function<void(bool)>> sessions_;
  std::list<SimulatedPlayer> players_;
  std::list<RawSocket> sockets_;
};

/// Takes all of a player's news, and gives the texts of one kind.
inline std::vector<std::string> news_of(SimulatedPlayer& player, News::Kind kind) {
  std::vector<std::string> texts;
  for (const News& news : player.client.take_news()) {
    if (news.kind == kind) texts.push_back(news.from.empty() ? news.text : concat(news.from, ": ", news.text));
  }
  return texts;
}

}  // namespace dw
