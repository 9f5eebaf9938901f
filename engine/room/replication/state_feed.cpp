#include "room/replication/state_feed.h"

#include "core/profile.h"
#include "room/replication/send_to_place.h"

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

void StateFeed::follow_revision(bool is_restart) {
  props_.start_over();
  if (!is_restart) return;
  connections_.for_each([](Connection& connection) {
    connection.follows_rows = false;
    connection.rows_sent_to.reset();
  });
}

void StateFeed::announce(const Changes& changes) {
  DW_ZONE();
  // Where a prop was set down comes before the news that it was.
  if (!changes.rows.empty()) props_.note_changes();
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
  const auto send = [&](Connection* to, ByteView message) {
    if (to && to->follows_rows) connections_.send_soon(*to, message);
  };
  if (!for_all.rows.empty()) {
    const Bytes message = encode_message(std::move(for_all));
    connections_.for_each([&](Connection& connection) { send(&connection, message); });
  }
  for (auto& [owner, own] : for_owners) send(connections_.find(owner), encode_message(std::move(own)));
}

void StateFeed::send_events(std::span<const AddressedEvent> events) {
  std::vector<Bytes> messages;
  for (const auto& [to, event] : events) messages.push_back(encode_message(event));
  const auto offer = [&](const Player& player, std::span<const size_t> indices) {
    Connection& connection = *connections_.find(player.id);
    const Vec3 position = position_in(simulation_.live(player), player.traveler);
    for (const size_t index : indices) {
      if (events[index].to.includes(player.id, player.place->id, position))
        connections_.send_soon(connection, messages[index]);
    }
  };

  // Player by player, since in a crowd it is reaching each one's bundle that costs.
  std::vector<size_t> for_anyone;
  std::map<PlayerId, std::vector<size_t>> for_one;
  for (size_t index = 0; index < events.size(); ++index) {
    const PlayerId player = events[index].to.player;
    if (player != PlayerId{}) {
      for_one.try_emplace(player, for_anyone).first->second.push_back(index);
      continue;
    }
    for_anyone.push_back(index);
    for (auto& [id, indices] : for_one) indices.push_back(index);
  }
  for (const auto& [id, indices] : for_one) {
    if (const Player* player = simulation_.find_player(id)) offer(*player, indices);
  }
  for (const Player& player : for_anyone.empty() ? std::span<const Player>() : simulation_.players()) {
    if (!for_one.contains(player.id)) offer(player, for_anyone);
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
  for (auto& [place, moved] : by_place) send_to_place(simulation_, connections_, *place, std::move(moved));
}

void StateFeed::send_tracks() {
  /// Metres that a traveler may cover before its next snapshot has come, and been predicted from.
  constexpr float kHurryRange = 3;
  send_courses();
  std::vector<Track> tracks = simulation_.places().take_changed_tracks();
  if (tracks.empty()) return;
  std::vector<std::pair<const Place*, const AABox*>> ranges;
  for (const LivePlace& place : simulation_.places().all()) {
    for (const Body& body : place.bodies()) {
      if (find_sorted(tracks, body.id)) ranges.emplace_back(&place.place(), &body.range);
    }
  }
  const Bytes message = encode_message(Moved{{.tracks = std::move(tracks)}});
  connections_.for_each([&](Connection& connection) {
    if (connection.slot) connections_.send_with_next(connection, message);
  });

  // Whoever could touch it must have heard before predicting that tick.
  for (const auto& [place, range] : ranges) {
    for (const Player& player : simulation_.players()) {
      if (player.place == place &&
          range->GetSqDistanceTo(position_in(simulation_.live(player), player.traveler)) <= JPH::Square(kHurryRange))
        connections_.flush(*connections_.find(player.id));
    }
  }
}

}  // namespace dw
