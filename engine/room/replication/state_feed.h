#pragma once

#include "room/replication/prop_feed.h"

namespace dw {

/// Tells clients of all that snapshots do not: the rows that each may see, the events that are for each, and changes of
/// course.
class StateFeed {
 public:
  StateFeed(Simulation& simulation, Connections& connections, PropFeed& props)
      : simulation_(simulation), connections_(connections), props_(props) {}

  /// Sends the next page of rows to a client that lacks some, and says whether it has them all now.
  bool send_rows(Connection& connection);
  /// A revision is live, and each client is about to be told where everything is. After a restart they lack all rows.
  void follow_revision(bool is_restart);
  /// Of changes that have been applied.
  void announce(const Changes& changes);

  Movement movement_in(std::string_view place) const;
  /// After each tick, before the snapshots that they explain.
  void send_tracks();

 private:
  void send_courses();
  void send_changed(std::span<const Row> rows);
  void send_events(std::span<const AddressedEvent> events);

  Simulation& simulation_;
  Connections& connections_;
  PropFeed& props_;
};

}  // namespace dw
