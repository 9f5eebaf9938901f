#include "room/room.h"

#include "core/check.h"
#include "core/overloaded.h"
#include "core/profile.h"
#include "protocol/input_packet.h"
#include "room/revision_swap.h"
#include "room/sessions/greeter.h"
#include "room/talk/chat_relay.h"
#include "room/talk/voice_survey.h"
#include "scripting/values.h"

namespace dw {
namespace {

/// Wires a room's parts together, and hands each event to the one whose job it is.
class Authority final : public Room {
 public:
  Authority(RoomSettings settings, Simulation simulation, const StoredRoom& stored, RoomHost& host, Millis now)
      : settings_(std::move(settings)),
        host_(host),
        world_{stored.epoch,
               stored.head,
               std::move(simulation),
               {settings_.seed * 3, std::bind_front(&RoomHost::note_script_line, &host)},
               std::move(settings_.resumed)},
        journeys_(stored.last_player),
        progress_(settings_.shares_progress, stored.progress, host, world_, connections_,
                  std::bind_front(&Greeter::follow_journey, &greeter_)),
        committer_(host, world_, connections_, journeys_, feed_, absent_owners_, progress_,
                   {simulation_, stored.state, settings_.checkpoints}) {
    absent_owners_.watch_all(now);
  }

  void open_session(SessionRequestId request, const Newcomer& newcomer) override {
    committer_.open_session(request, newcomer);
  }

  void connect(ConnectionId id, const Digest& address_hash, Millis now) override {
    if (committer_.latched()) return host_.close(id, CloseCode::TryLater, kCannotStore);
    if (committer_.is_stopping()) return host_.close(id, CloseCode::GoingAway, kStopping);
    connections_.add(id, address_hash, now);
  }

  void receive(ConnectionId id, ByteView message, Millis now) override {
    Connection* connection = connections_.find(id);
    if (!connection) return;
    connection->heard_at = now;
    const Result<> handled = dispatch(*connection, message, now);
    if (!handled) connections_.close(id, CloseCode::Violation, handled.error().message, now);
  }

  void disconnect(ConnectionId id, Millis now) override { connections_.remove(id, now); }

  void advance(Millis now) override {
    voices_.survey_if_due(now);
    if (committer_.latched()) return;
    while (const std::optional<Millis> lateness = is_stepping() ? world_.clock.take(now) : std::nullopt)
      run_tick(*lateness, now);
    if (simulation_.players().empty()) world_.gauge = {};
    connections_.sweep_if_due(now);
    if (!committer_.is_in_flight() && !greeter_.is_recalling()) journeys_.release_absent();
    greeter_.recall_if_due();
    committer_.commit_if_due(now);
    progress_.claim_if_due(now);
    swap_.advance(now);
  }

  std::optional<Millis> next_wake() const override {
    return earliest({is_stepping() ? std::optional(world_.clock.next()) : std::nullopt, committer_.next_wake(),
                     connections_.next_sweep(), progress_.next_claim(), swap_.next_wake(), voices_.next_wake()});
  }

  void finish_commit(const Result<>& outcome, Millis now) override {
    committer_.finish(outcome, now);
    if (committer_.latched()) {
      swap_.reject(Obstacle::Server, *committer_.latched(), now);
      connections_.close_all(CloseCode::TryLater, kCannotStore, now);
    } else if (swap_.is_committing() && outcome) {
      swap_.go_live(now);
      absent_owners_.watch_all(now);
      voices_.note_change();
    } else if (swap_.is_committing()) {
      swap_.reject(Obstacle::Server, concat("the revision could not be stored: ", outcome.error().message), now);
    }
  }

  void finish_recall(const Result<std::vector<Recalled>>& recalled, Millis now) override {
    greeter_.finish_recall(recalled, now);
  }

  void finish_claim(const Result<std::vector<PlayerProgress>>& claimed, Millis now) override {
    progress_.finish_claim(claimed, now);
  }

  void finish_revision_load(const Digest& document, const Result<std::shared_ptr<const Content>>& content,
                            Millis now) override {
    greeter_.finish_revision_load(document, content, now);
  }

  Result<Operation> propose(uint64_t revision, std::shared_ptr<const Content> content, ApplyPolicy policy,
                            Millis now) override {
    if (!settings_.live_revisions) return fail(ErrorCode::Incompatible, "this room's world never changes");
    DW_CHECK(!policy.restart || !settings_.shares_progress);
    DW_TRY(committer_.check_open());
    return swap_.propose(revision, std::move(content), policy, now);
  }

  Result<> check(const Content& content) const override { return check_compatible(*simulation_.content(), content); }

  void use_cells(std::shared_ptr<const Place> place) override {
    if (world_.resumed && world_.resumed->place->id == place->id) world_.resumed->place = place.get();
    simulation_.use_cells(std::move(place));
  }

  void set_rules(HouseRules rules, Millis now) override {
    moderation_.set_rules(rules, now);
    if (!rules.removed_avatars.empty()) connections_.for_each([&](Connection& each) { unmask_if_removed(each); });
    progress_.hand_over(rules.wanted, now);
    progress_.hand_over(rules.erased, now);
    committer_.forget(rules.erased);
    chat_.forget(rules.erased);
    voices_.survey(now);
  }

  void kick(PlayerId player, std::string_view reason, Millis now) override { moderation_.kick(player, reason, now); }
  void set_world_boards(std::shared_ptr<const WorldBoards> boards) override {
    world_.scripts.set_world_boards(std::move(boards));
  }

  std::optional<PlayerReport> find_player(PlayerId player) const override {
    if (!journeys_.contains(player)) return std::nullopt;
    return PlayerReport{journeys_.of(player).name, journeys_.of(player).address_hash};
  }

  std::vector<SaidLine> recent_chat(PlayerId reporter, PlayerId accused) const override {
    return chat_.excerpt(reporter, accused);
  }

  void shut_down(Millis now) override {
    committer_.stop();
    if (!swap_.is_committing()) swap_.reject(Obstacle::Server, std::string(kStopping), now);
    connections_.close_all(CloseCode::GoingAway, kStopping, now);
    committer_.commit_if_due(now);
  }

  bool is_settled() const override { return committer_.is_settled(); }

  RoomHealth health() const override {
    return {world_.head,          world_.epoch,
            simulation_.tick(),   static_cast<uint32_t>(simulation_.players().size()),
            committer_.latched(), std::max(0.0, arrivals_.resumed_at() - swap_.began_at()),
            world_.gauge.strain()};
  }

  std::vector<TravelerReport> travelers() const override {
    std::vector<TravelerReport> reports;
    for (const Player& player : simulation_.players()) {
      const Traveler& traveler = player.traveler;
      reports.push_back({player.id, player.name, journeys_.of(player.id).coat, player.place->id,
                         to_float3(simulation_.context_of(player).center()), traveler.yaw, gait_speed(traveler),
                         traveler.motor.grounded, traveler.tick,
                         attachments_of(*simulation_.content(), simulation_.state(), player.id)});
    }
    return reports;
  }

  std::string script_state() const override { return describe_script_state(simulation_); }

 private:
  static constexpr std::string_view kCannotStore = "the room cannot store anything";
  static constexpr std::string_view kStopping = "the server is stopping";

  bool is_stepping() const { return !simulation_.players().empty() && !world_.is_swapping; }

  void run_tick(Millis lateness, Millis now) {
    DW_ZONE();
    world_.gauge.note_tick(lateness, now);
    simulation_.advance_tick();
    feed_.send_tracks();
    step_travelers(lateness >= kTickMs);
    for (const Player& player : simulation_.players()) {
      Connection* connection = player.crossing ? connections_.find(player.id) : nullptr;
      if (!connection || !connection->is_current) continue;
      swap_.excuse(connection->id);
      arrivals_.begin_crossing(*connection, now);
    }
    replication_.send(world_.epoch, world_.gauge.strain(), lateness >= kTicksPerSnapshot * kTickMs);
  }

  void step_travelers(bool is_catching_up) {
    const Tick tick = simulation_.tick();
    // Inputs come three at a time, so most travelers have none.
    stepping_.clear();
    connections_.for_each([&](Connection& connection) {
      if (connection.slot && connection.inputs.begin_tick(is_catching_up)) stepping_.push_back(&connection);
    });
    for (size_t index = 0; index < stepping_.size(); ++index) {
      if (index + 1 < stepping_.size()) prefetch(*simulation_.find_player(stepping_[index + 1]->player));
      Connection& connection = *stepping_[index];
      while (const auto step = connection.inputs.next(tick)) {
        const bool has_moved = simulation_.step(connection.player, step->input, step->tick);
        if (has_moved || !step->neutral) replication_.stamp(*connection.slot, step->tick);
      }
    }
  }

  Result<> dispatch(Connection& from, ByteView bytes, Millis now) {
    if (bytes.size() > kMaxClientMessageBytes) return fail(ErrorCode::Limit, "the message is too large");
    if (from.has_greeted && kind_of(bytes) == MessageKind::Inputs) {
      const InputPacket packet = DW_TRY(decode_inputs(bytes));
      if (from.is_current && packet.epoch == world_.epoch) from.inputs.push(packet, simulation_.tick());
      return {};
    }
    const ClientMessage message = DW_TRY(decode_client_message(bytes));
    if (from.has_greeted == std::holds_alternative<Hello>(message)) {
      return fail(ErrorCode::Invalid, "the first message, and only the first, must be a hello");
    }
    std::visit(Overloaded{[&](const Hello& hello) { greeter_.handle(from, hello, now); },
                          [&](const Loaded& loaded) {
                            arrivals_.handle(from, loaded, now);
                            voices_.note_change();
                          },
                          [&](const Prepared& prepared) { swap_.handle(from, prepared, now); },
                          [&](const Intent& intent) { handle(from, intent); },
                          [&](const Chat& chat) { chat_.relay(from, chat, now); },
                          [&](const MicrophoneSwitch& microphone) {
                            from.has_microphone = microphone.is_on;
                            voices_.note_change();
                          },
                          [&](const Ping& ping) { answer(from, ping, now); },
                          [&](const Visibility& visibility) { set_hidden(from, visibility.hidden); },
                          [&](const KeyframeRequest&) {
                            if (from.slot) replication_.request_keyframe(*from.slot);
                          }},
               message);
    return {};
  }

  void answer(Connection& from, const Ping& ping, Millis now) {
    Pong pong{ping.sent, world_.time(now)};
    if (!from.slot || !is_stepping() || simulation_.players().size() < kCrowdTravelers)
      return connections_.send(from.id, pong);
    const auto further_ticks = static_cast<double>(replication_.ticks_until_snapshot(*from.slot) - 1);
    pong.held_ms = static_cast<uint8_t>(std::max(world_.clock.next() - now, 0.0) + further_ticks * kTickMs);
    connections_.send_with_next(from, encode_message(pong));
  }

  void handle(Connection& from, const Intent& intent) {
    const auto* invitation = std::get_if<InviteToTrade>(&intent.action);
    if (invitation && from.slot && moderation_.blocks().parted_from(from.player).contains(invitation->player))
      return connections_.send(from.id, Receipt{intent.id, Receipt::Outcome::Refused, "they cannot trade just now"});
    committer_.handle(from, intent);
  }

  void unmask_if_removed(Connection& connection) {
    const std::optional<Digest> upload = upload_in(connection.avatar);
    if (!upload || !moderation_.has_removed(*upload)) return;
    connection.avatar.clear();
    if (!connection.slot) return;
    replication_.unmask(*connection.slot);
    connections_.send(connection.id, ChatLine{.text = "A moderator has removed your avatar."});
  }

  void set_hidden(Connection& connection, bool is_hidden) {
    connection.is_hidden = is_hidden;
    // A solo page that hides may be about to close, and the room with it.
    if (is_hidden && settings_.checkpoints) committer_.save_soon();
    if (is_hidden && swap_.awaits(connection.id)) swap_.excuse(connection.id);
  }

  void note_gone(const Connection& connection, Millis now) {
    journeys_.mark_absent(connection.player);
    if (connection.slot) {
      arrivals_.depart(connection);
      greeter_.note_departure(connection.player, now);
    }
    absent_owners_.note_departure(connection.player, now);
    swap_.note_gone(connection, now);
    moderation_.blocks().forget(connection.player);
    voices_.note_change();
  }

  RoomSettings settings_;
  RoomHost& host_;
  RunningWorld world_;
  Simulation& simulation_ = world_.simulation;
  Journeys journeys_;
  Connections connections_{host_, std::bind_front(&Authority::note_gone, this)};
  PropFeed props_{simulation_, connections_};
  Replication replication_{simulation_, connections_, props_};
  StateFeed feed_{simulation_, connections_, props_};
  Moderation moderation_{connections_, settings_.capacity};
  ChatRelay chat_{connections_, journeys_, moderation_};
  VoiceSurvey voices_{settings_.voice_secret, host_, simulation_, connections_, moderation_};
  ProgressKeeper progress_;
  Arrivals arrivals_{host_, world_, connections_, journeys_, replication_, feed_, settings_.seed};
  Greeter greeter_{
      settings_.build,
      host_,
      world_,
      connections_,
      journeys_,
      moderation_,
      progress_,
      [this](Connection& connection, Millis now) { arrivals_.offer_head(connection, now + kLoadTimeoutMs); }};
  AbsentOwners absent_owners_{simulation_, connections_};
  Committer committer_;
  RevisionSwap swap_{host_, world_, connections_, journeys_, arrivals_, committer_, ~settings_.seed};
  /// Scratch space.
  std::vector<Connection*> stepping_;
};

}  // namespace

Result<std::unique_ptr<Room>> Room::open(RoomSettings settings, std::shared_ptr<const Content> content,
                                         StoredRoom stored, RoomHost& host, Millis now) {
  // While a round ends, a slot may be held by a traveler who has left as well as by one who has come.
  constexpr uint32_t kMaxCapacity = 16'384;
  if (settings.capacity > kMaxCapacity) return fail(ErrorCode::Limit, "a room admits at most ", kMaxCapacity);
  stored.head.content = content->hash;
  Simulation simulation(std::move(content), DW_TRY(decode_state(stored.state)), settings.prop_solver);
  return std::make_unique<Authority>(std::move(settings), std::move(simulation), stored, host, now);
}

}  // namespace dw
