#include "room/sessions/arrivals.h"

#include "core/check.h"

namespace dw {

const std::string& Arrivals::place_needed_by(PlayerId id) const {
  const Player* player = simulation_.find_player(id);
  if (!player) return simulation_.place_for(journeys_.of(id)).id;
  return player->crossing ? player->crossing->place : player->place->id;
}

std::optional<Float3> Arrivals::arrival_point_of(PlayerId id) const {
  if (const Player* player = simulation_.find_player(id))
    return player->crossing ? player->crossing->position : std::nullopt;
  const std::optional<Whereabouts>& saved = journeys_.of(id).whereabouts;
  return saved && saved->place == place_needed_by(id) ? std::optional(saved->position) : std::nullopt;
}

void Arrivals::offer_head(Connection& connection, Millis deadline) {
  Offers made;
  offer_head(connection, deadline, made);
}

void Arrivals::offer_head(Connection& connection, Millis deadline, Offers& made) {
  DW_CHECK(connection.player != PlayerId{});
  connection.is_loading = true;
  connection.is_current = false;
  connection.is_migrating = false;
  connection.is_arriving = !connection.slot || simulation_.find_player(connection.player)->crossing;
  connection.deadline = deadline;
  connection.inputs.fence();
  const RoomHead& head = world_.head;
  const std::string& place = place_needed_by(connection.player);
  connection.offered_place = place;
  Bytes own;
  Bytes& load = connection.is_arriving ? own : made[{place, connection.crossings}];
  if (load.empty()) {
    load = encode_message(Load{world_.epoch,
                               {head.revision, head.document, head.content, place},
                               connection.is_arriving,
                               connection.crossings,
                               feed_.movement_in(place),
                               connection.is_arriving ? arrival_point_of(connection.player) : std::nullopt});
  }
  connections_.send(connection, load);
}

void Arrivals::begin_crossing(Connection& connection, Millis now) {
  DW_CHECK(connection.slot && simulation_.find_player(connection.player)->crossing);
  ++connection.crossings;
  connection.is_catching_up = true;
  offer_head(connection, now + kLoadTimeoutMs);
}

void Arrivals::handle(Connection& connection, const Loaded& loaded, Millis now) {
  // An answer to an earlier offer counts for nothing; the current offer is on its way.
  if (!connection.is_loading || loaded.epoch != world_.epoch || loaded.crossing != connection.crossings) return;
  if (loaded.content != world_.head.content)
    return connections_.close(connection.id, CloseCode::Violation, "loaded other content", now);
  // The fork was checked without this arrival. However the swap ends, the head is offered again.
  if (connection.is_arriving && world_.is_swapping) return;
  // A script has sent it on, since it was offered the place that it was bound for.
  if (connection.is_arriving && connection.slot && connection.offered_place != place_needed_by(connection.player))
    return begin_crossing(connection, now);
  if (!feed_.send_rows(connection)) return;

  if (!connection.is_catching_up) resumed_at_ = now;
  connection.is_loading = false;
  connection.is_current = true;
  connection.is_catching_up = false;
  connection.deadline.reset();
  if (std::exchange(connection.is_arriving, false)) admit(connection, loaded.sent, now);
}

void Arrivals::admit(Connection& connection, Millis client_sent, Millis now) {
  if (connection.slot) {
    simulation_.cross(connection.player);
    replication_.stamp(*connection.slot, simulation_.tick());
  } else {
    enter(connection, now);
  }
  const Player& player = *simulation_.find_player(connection.player);
  connection.inputs = InputQueue(player.traveler.tick);
  connections_.send(connection.id, Welcome{player.id,
                                           player.traveler,
                                           {client_sent, world_.time(now)},
                                           simulation_.places().solver() != nullptr,
                                           feed_.movement_in(player.place->id)});
}

void Arrivals::enter(Connection& connection, Millis now) {
  const PlayerId id = connection.player;
  const Journey& journey = journeys_.of(id);
  if (simulation_.players().empty()) world_.clock.start(now);
  const uint64_t stream = random_.next() | 1;
  if (std::optional<Player> resumed = std::exchange(world_.resumed, std::nullopt)) {
    resumed->visit = stream;
    simulation_.enter(*std::move(resumed));
    // Its save may be of an earlier revision, which need not be retained for ever.
    journeys_.mark_unsaved(id);
  } else {
    simulation_.enter(id, journey, stream);
  }
  const RosterEntry entry{
      .player = id, .stream = stream, .name = journey.name, .coat = journey.coat, .avatar = connection.avatar};
  connection.slot = replication_.join(connection, entry, simulation_.find_player(id)->traveler.tick);
  host_.note_arrival(id);
}

void Arrivals::depart(const Connection& connection) {
  DW_CHECK(connection.slot);
  journeys_.remember(simulation_, *simulation_.find_player(connection.player), world_.head.document);
  replication_.leave(*connection.slot);
  simulation_.leave(connection.player);
  host_.note_departure(connection.player, journeys_.of(connection.player).name);
}

void Arrivals::follow_revision(const Simulation& before, const std::set<ConnectionId>& prepared, bool is_restart,
                               Millis now) {
  if (is_restart) journeys_.restart(world_.head.document);
  feed_.follow_revision(is_restart);
  Offers made;
  connections_.for_each([&](Connection& connection) {
    if (connection.player == PlayerId{} || connection.is_claiming || (connection.is_migrating && !is_restart)) return;
    if (const Player* player = simulation_.find_player(connection.player)) {
      if (player->traveler != before.find_player(player->id)->traveler)
        replication_.stamp(*connection.slot, player->traveler.tick);
    } else if (connection.slot) {
      // Its place is gone, or the story starts over, so it arrives afresh.
      replication_.leave(*std::exchange(connection.slot, std::nullopt));
    }
    const bool is_prepared = prepared.contains(connection.id);
    connection.is_catching_up = !is_prepared || !connection.slot;
    offer_head(connection, now + (is_prepared ? kApplyTimeoutMs : kLoadTimeoutMs), made);
  });
}

}  // namespace dw
