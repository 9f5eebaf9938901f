#include "room/replication/state_feed.h"

#include "core/profile.h"

namespace dw {

bool StateFeed::send_rows(Connection& connection) {
  if (connection.follows_rows && !connection.rows_sent_to) return true;
  Rows page{.rows = simulation_.state().list(connection.rows_sent_to.get(), kRowsPerMessage, connection.player),
            .is_first_page = !std::exchange(connection.follows_rows, true)};
  page.more = page.rows.size() == kRowsPerMessage;
  connection.rows_sent_to = page.more ? std::make_unique<Row>(page.rows.back()) : nullptr;
  connections_.send(connection.id, std::move(page));
  return !connection.rows_sent_to;
}

void StateFeed::start_over() {
  connections_.for_each([](Connection& connection) {
    connection.follows_rows = false;
    connection.rows_sent_to.reset();
  });
}

void StateFeed::announce(const Changes& changes) {
  DW_ZONE();
  // A prop that was let go is first told where from.
  if (!changes.rows.empty()) send_props();
  for (size_t first = 0; first < changes.rows.size(); first += kRowsPerMessage) {
    send_changed(std::span(changes.rows).subspan(first) | std::views::take(kRowsPerMessage));
  }
  send_events(changes.events);
}

void StateFeed::send_changed(std::span<const Row> rows) {
  Rows for_all;
  std::map<PlayerId, Rows> for_owners;
  for (const Row& row : rows) {
    if (row.readers() == Readers::Everyone) for_all.rows.push_back(row);
    if (row.readers() == Readers::Owner) for_owners[row.key.player].rows.push_back(row);
  }
  const auto send = [&](const Connection* to, ByteView message) {
    if (to && to->follows_rows) connections_.send_soon(*to, message);
  };
  if (!for_all.rows.empty()) {
    const Bytes message = encode_message(std::move(for_all));
    connections_.for_each([&](const Connection& connection) { send(&connection, message); });
  }
  for (auto& [owner, own] : for_owners) send(connections_.find(owner), encode_message(std::move(own)));
}

void StateFeed::send_events(std::span<const AddressedEvent> events) {
  std::vector<Vec3> positions;
  for (const auto& [to, event] : events) {
    const Bytes message = encode_message(event);
    const auto offer = [&](const Player& player, Vec3 position) {
      if (to.includes(player.id, player.place->id, position))
        connections_.send_soon(*connections_.find(player.id), message);
    };
    if (to.player != PlayerId{}) {
      if (const Player* player = simulation_.find_player(to.player))
        offer(*player, simulation_.context_of(*player).center());
      continue;
    }
    for (size_t index = 0; const Player& player : simulation_.players()) {
      if (index == positions.size()) positions.push_back(simulation_.context_of(player).center());
      offer(player, positions[index++]);
    }
  }
}

Movement StateFeed::movement_in(std::string_view place) const {
  Movement movement{.tracks = simulation_.movement().tracks};
  for (const LiveProp& prop : simulation_.places().find(place)->props()) {
    if (find_sorted(simulation_.movement().props, prop.id)) movement.props.push_back(prop.state);
  }
  for (const Course& course : simulation_.movement().courses) {
    if (course.place == place) movement.courses.push_back(course);
  }
  return movement;
}

void StateFeed::send_courses() {
  std::map<const Place*, Moved> by_place;
  for (Course& course : simulation_.places().take_changed_courses()) {
    by_place[simulation_.content()->find_place(course.place)].movement.courses.push_back(std::move(course));
  }
  send_to_places(by_place);
}

void StateFeed::send_tracks() {
  send_courses();
  std::vector<Track> tracks = simulation_.places().take_changed_tracks();
  if (tracks.empty()) return;
  // At once, since clients must have heard before they predict that tick.
  const Bytes message = encode_message(Moved{{.tracks = std::move(tracks)}});
  connections_.for_each([&](const Connection& connection) {
    if (connection.slot) connections_.outbox().send(connection.id, message);
  });
}

void StateFeed::send_props() {
  std::map<const Place*, Moved> by_place;
  for (PropState& prop : simulation_.places().take_changed_props()) {
    by_place[simulation_.content()->find_place(prop.place)].movement.props.push_back(std::move(prop));
  }
  send_to_places(by_place);
}

void StateFeed::send_to_places(std::map<const Place*, Moved>& by_place) {
  for (auto& [place, moved] : by_place) {
    const Bytes message = encode_message(std::move(moved));
    for (const Player& player : simulation_.players()) {
      if (player.place == place) connections_.send_soon(*connections_.find(player.id), message);
    }
  }
}

}  // namespace dw
