#pragma once

#include "core/random.h"
#include "room/replication/replication.h"
#include "room/replication/state_feed.h"
#include "room/running_world.h"
#include "room/sessions/journeys.h"

namespace dw {

/// Offers clients the head, and puts their travelers into the world, through portals, and out again.
class Arrivals {
 public:
  /// `seed` is for motion streams.
  Arrivals(RoomHost& host, RunningWorld& world, Connections& connections, Journeys& journeys, Replication& replication,
           StateFeed& feed, uint64_t seed)
      : host_(host),
        world_(world),
        connections_(connections),
        journeys_(journeys),
        replication_(replication),
        feed_(feed),
        random_(seed) {}

  /// Its inputs and intents do not count until it answers.
  void offer_head(Connection& connection, Millis deadline);
  /// For a traveler who waits in a portal.
  void begin_crossing(Connection& connection, Millis now);
  void handle(Connection& connection, const Loaded& loaded, Millis now);
  /// Of a connection with a slot, which has gone.
  void depart(const Connection& connection);
  /// Offers everyone the revision that has just gone live. `prepared` are those who have it ready.
  void follow_revision(const Simulation& before, const std::set<ConnectionId>& prepared, bool is_restart, Millis now);

  const std::string& place_needed_by(PlayerId player) const;
  /// When the inputs of a client that had prepared a revision last came to count again.
  Millis resumed_at() const { return resumed_at_; }

 private:
  /// Encoded Loads, by all that they differ in.
  using Offers = std::map<std::pair<std::string_view, uint32_t>, Bytes>;

  std::optional<Float3> arrival_point_of(PlayerId id) const;
  void offer_head(Connection& connection, Millis deadline, Offers& made);
  void admit(Connection& connection, Millis client_sent, Millis now);
  void enter(Connection& connection, Millis now);

  RoomHost& host_;
  RunningWorld& world_;
  Simulation& simulation_ = world_.simulation;
  Connections& connections_;
  Journeys& journeys_;
  Replication& replication_;
  StateFeed& feed_;
  Random random_;
  Millis resumed_at_ = 0;
};

}  // namespace dw
