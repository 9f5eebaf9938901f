#include "room/authority.h"

namespace dw {

Result<std::unique_ptr<Room>> Room::open(RoomSettings settings, std::shared_ptr<const Content> content,
                                         StoredRoom stored, RoomHost& host, Millis now) {
  // While a round ends, a slot may be held by a traveler who has left as well as by one who has come.
  constexpr uint32_t kMaxCapacity = 16'384;
  if (settings.capacity > kMaxCapacity) return fail(ErrorCode::Limit, "a room admits at most ", kMaxCapacity);

  stored.head.content = content->hash;
  SharedState shared = stored.shared.empty() ? SharedState() : DW_TRY(decode_shared_state(stored.shared));
  Simulation simulation = DW_TRY(Simulation::open(std::move(content), std::move(shared), settings.prop_solver));
  return std::make_unique<Authority>(std::move(settings), std::move(simulation), stored, host, now);
}

Authority::Authority(RoomSettings settings, Simulation simulation, const StoredRoom& stored, RoomHost& host, Millis now)
    : settings_(std::move(settings)),
      host_(host),
      random_(settings_.seed),
      epoch_(stored.epoch),
      head_(stored.head),
      simulation_(std::move(simulation)),
      players_(stored.last_player),
      replication_(outbox_),
      stored_movement_(simulation_.shared().movement),
      stored_tick_(simulation_.tick()) {
  watch_absent_owners(now);
}

void Authority::advance(Millis now) {
  if (latched_) return;
  while (is_stepping() && clock_.take(now)) run_tick(now);
  if (now >= next_sweep_) sweep_connections(now);
  if (!in_flight_) players_.release_absent();
  recall_if_due();
  commit_if_due(now);
  advance_barrier(now);
}

std::optional<Millis> Authority::next_wake() const {
  std::optional<Millis> earliest = next_save();
  const auto consider = [&](Millis time) { earliest = std::min(time, earliest.value_or(time)); };
  if (const std::optional<Millis> settling = next_settling()) consider(*settling);
  if (is_stepping()) consider(clock_.next());
  if (!connections_.empty()) consider(next_sweep_);
  if (barrier_ && !is_swapping()) consider(barrier_->deadline());
  return earliest;
}

void Authority::run_tick(Millis now) {
  simulation_.advance_tick();
  // Before the snapshots that they explain.
  send_tracks();
  if (simulation_.tick() % kTicksPerSnapshot == 0) send_props();
  for (auto& [id, connection] : connections_) {
    if (!connection.slot) continue;
    connection.inputs.begin_tick();
    while (const auto step = connection.inputs.next(simulation_.tick())) {
      const bool moved = simulation_.step(connection.player, step->input, step->tick);
      if (moved || !step->neutral) replication_.stamp(*connection.slot, step->tick);
    }
    if (connection.writer && simulation_.find_visitor(connection.player)->crossing) begin_crossing(connection, now);
  }
  replication_.send(simulation_, epoch_);
}

void Authority::receive(ConnectionId id, ByteView message, Millis now) {
  const auto found = connections_.find(id);
  if (found == connections_.end()) return;
  found->second.heard_at = now;
  if (const Result<> handled = dispatch(found->second, message, now); !handled) {
    close(id, CloseCode::Violation, handled.error().message, now);
  }
}

Result<> Authority::dispatch(Connection& connection, ByteView bytes, Millis now) {
  if (bytes.size() > kMaxClientMessageBytes) return fail(ErrorCode::Limit, "the message is too large");
  const bool greeted = has_greeted(connection);
  if (greeted && kind_of(bytes) == MessageKind::Inputs) {
    const InputPacket packet = DW_TRY(decode_inputs(bytes));
    if (connection.writer && packet.epoch == epoch_) connection.inputs.push(packet, simulation_.tick());
    return {};
  }

  const ClientMessage message = DW_TRY(decode_client_message(bytes));
  if (greeted == std::holds_alternative<Hello>(message)) {
    return fail(ErrorCode::Invalid, "the first message, and only the first, must be a hello");
  }
  std::visit([&](const auto& body) { handle(connection, body, now); }, message);
  return {};
}

void Authority::handle(Connection& connection, const Ping& ping, Millis now) {
  send(connection.id, Pong{ping.sent, clock_.time(simulation_.tick(), now)});
}

void Authority::handle(Connection& connection, const KeyframeRequest&, Millis) {
  if (connection.slot) replication_.request_keyframe(*connection.slot);
}

void Authority::handle(Connection& connection, const Visibility& visibility, Millis now) {
  connection.hidden = visibility.hidden;
  // A solo page that hides may be about to close, and the room with it.
  if (visibility.hidden && settings_.checkpoints) save_at_ = now;
  if (visibility.hidden && barrier_ && barrier_->awaits(connection.id)) excuse(connection);
}

void Authority::shut_down(Millis now) {
  stopping_ = true;
  if (barrier_ && barrier_->stage() != Barrier::Stage::Committing) {
    reject_revision(Obstacle::Server, "the server is stopping", now);
  }
  close_all(CloseCode::GoingAway, "the server is stopping", now);
  commit_if_due(now);
}

RoomHealth Authority::health() const {
  return {head_,
          epoch_,
          simulation_.tick(),
          static_cast<uint32_t>(simulation_.visitors().size()),
          latched_,
          inputs_resumed_at_ - swap_began_at_};
}

std::vector<TravelerReport> Authority::travelers() const {
  std::vector<TravelerReport> reports;
  for (const Visitor& visitor : simulation_.visitors()) {
    const Traveler& traveler = visitor.traveler;
    reports.push_back({visitor.id, visitor.name, players_.journey(visitor.id).coat, visitor.place->id,
                       to_float3(simulation_.agent_of(visitor).center()), traveler.yaw, gait_speed(traveler),
                       traveler.motor.grounded, traveler.tick,
                       simulation_.story().belongings.attachments_of(*simulation_.content(), visitor.id)});
  }
  return reports;
}

}  // namespace dw
