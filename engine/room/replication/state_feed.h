#pragma once

#include "room/sessions/connections.h"
#include "simulation/simulation.h"

namespace dw {

/// Tells clients of all but travelers: the rows that each may see, the events that are for each, and what moves.
class StateFeed {
 public:
  StateFeed(Simulation& simulation, Connections& connections) : simulation_(simulation), connections_(connections) {}

  /// Sends the next page of rows to a client that lacks some, and says whether it has them all now.
  bool send_rows(Connection& connection);
  /// The rows have started over, so every client lacks them all.
  void start_over();
  /// Of changes that have been applied.
  void announce(const Changes& changes);

  Movement movement_in(std::string_view place) const;
  /// After each tick, before the snapshots that they explain.
  void send_tracks();
  void send_props();

 private:
  void send_courses();
  void send_to_places(std::map<const Place*, Moved>& by_place);
  void send_changed(std::span<const Row> rows);
  void send_events(std::span<const AddressedEvent> events);

  Simulation& simulation_;
  Connections& connections_;
};

}  // namespace dw
