#include "room/authority.h"

namespace dw {

void Authority::connect(ConnectionId id, const Digest& address_hash, Millis now) {
  if (latched_) return host_.close(id, CloseCode::TryLater, "the room cannot store anything");
  if (stopping_) return host_.close(id, CloseCode::GoingAway, "the server is stopping");
  connections_[id] = {.id = id, .address_hash = address_hash, .heard_at = now, .deadline = now + kHelloTimeoutMs};
}

const std::string& Authority::place_needed_by(PlayerId player) const {
  const Visitor* visitor = simulation_.find_visitor(player);
  if (!visitor) return simulation_.place_for(players_.journey(player)).id;
  return visitor->crossing ? visitor->crossing->place : visitor->place->id;
}

void Authority::offer_head(Connection& connection, Millis deadline) {
  connection.writer = false;
  connection.migrating = false;
  connection.arriving = !connection.slot || simulation_.find_visitor(connection.player)->crossing;
  connection.deadline = deadline;
  connection.inputs.fence();
  send(connection.id, Load{epoch_,
                           {head_.revision, head_.document, head_.content, place_needed_by(connection.player)},
                           connection.arriving,
                           connection.crossings});
}

void Authority::begin_crossing(Connection& connection, Millis now) {
  ++connection.crossings;
  connection.catching_up = true;
  excuse(connection);
  offer_head(connection, now + kLoadTimeoutMs);
}

void Authority::handle(Connection& connection, const Loaded& loaded, Millis now) {
  // An answer to an earlier offer counts for nothing; the current offer is on its way.
  if (loaded.epoch != epoch_ || loaded.crossing != connection.crossings) return;
  if (connection.writer || connection.migrating || greetings_.contains(connection.id)) return;
  if (loaded.content != head_.content) return close(connection.id, CloseCode::Violation, "loaded other content", now);
  // The fork was checked without this arrival. However the swap ends, the head is offered again.
  if (connection.arriving && is_swapping()) return;

  if (!connection.catching_up) inputs_resumed_at_ = now;
  connection.writer = true;
  connection.catching_up = false;
  connection.deadline.reset();
  if (std::exchange(connection.arriving, false)) admit(connection, loaded.sent, now);
}

void Authority::admit(Connection& connection, Millis client_sent, Millis now) {
  if (connection.slot) {
    simulation_.cross(connection.player);
    replication_.stamp(*connection.slot, simulation_.tick());
  } else {
    if (simulation_.visitors().empty()) clock_.start(now);
    const Journey& journey = players_.journey(connection.player);
    if (std::optional<Visitor> resumed = std::exchange(settings_.resumed, std::nullopt)) {
      simulation_.enter(*std::move(resumed));
      // Its save may be of an earlier revision, which need not be retained for ever.
      players_.mark_unsaved(connection.player);
    } else {
      simulation_.enter(connection.player, journey);
    }
    // Whatever the player has forfeited is told with a save.
    if (std::ranges::contains(simulation_.story().forfeits, connection.player, &Forfeit::player)) save_at_ = now;
    const Member member{
        .player = connection.player, .stream = random_.next() | 1, .name = journey.name, .coat = journey.coat};
    connection.slot =
        replication_.join(connection.id, member, simulation_.find_visitor(connection.player)->traveler.tick);
  }
  const Traveler& traveler = simulation_.find_visitor(connection.player)->traveler;
  connection.inputs = InputQueue(traveler.tick);
  send(connection.id, describe_shared(true));
  send(connection.id, Welcome{connection.player,
                              traveler,
                              {client_sent, clock_.time(simulation_.tick(), now)},
                              settings_.prop_solver != nullptr});
}

void Authority::disconnect(ConnectionId id, Millis now) {
  outbox_.forget(id);
  greetings_.erase(id);
  const auto node = connections_.extract(id);
  if (!node || node.mapped().player == PlayerId{}) return;
  const Connection& connection = node.mapped();
  online_.erase(connection.player);
  players_.mark_absent(connection.player);

  if (connection.slot) {
    remember_whereabouts(*simulation_.find_visitor(connection.player));
    host_.note_departure(connection.player, players_.journey(connection.player).name);
    replication_.leave(*connection.slot);
    simulation_.leave(connection.player);
    if (in_flight_ && in_flight_->fork) in_flight_->fork->leave(connection.player);
  }
  watch_absent_owners(now);
  if (barrier_ && barrier_->includes(id) && barrier_->stage() != Barrier::Stage::Committing) {
    let_down(connection, "disconnected while the revision was being prepared", now);
  }
}

void Authority::close(ConnectionId id, CloseCode code, std::string_view reason, Millis now) {
  outbox_.flush(id);
  host_.close(id, code, reason);
  disconnect(id, now);
}

void Authority::close_all(CloseCode code, std::string_view reason, Millis now) {
  while (!connections_.empty()) close(connections_.begin()->first, code, reason, now);
}

void Authority::drop(ConnectionId id, std::string_view reason, Millis now) {
  host_.note_drop(reason);
  close(id, CloseCode::TryLater, reason, now);
}

void Authority::sweep_connections(Millis now) {
  next_sweep_ = now + kSweepIntervalMs;
  for (auto next = connections_.begin(); next != connections_.end();) {
    const Connection& connection = (next++)->second;
    const bool late = connection.deadline && now >= *connection.deadline;
    if (late && !has_greeted(connection)) {
      close(connection.id, CloseCode::TryLater, "no hello arrived", now);
    } else if (late) {
      drop(connection.id, "the world took too long to load", now);
    } else if (now - connection.heard_at >= kSilenceTimeoutMs) {
      drop(connection.id, "the connection went silent", now);
    }
  }
}

}  // namespace dw
