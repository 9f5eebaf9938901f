#pragma once

#include <deque>

#include "room/commits/progress_keeper.h"
#include "room/running_world.h"
#include "room/sessions/journeys.h"
#include "room/sessions/moderation.h"

namespace dw {

/// Takes a connection from its hello to a player whose progress is here, and whose journey is of the head.
///
/// A room holds only the players who are in it, so its memory does not grow with all who have ever come. Only the
/// ledger knows whom a token stands for now, so it is asked at each hello. The hellos that arrive during one recall
/// form the next.
class Greeter {
 public:
  using OnReady = std::function<void(Connection&, Millis now)>;

  Greeter(std::string build, RoomHost& host, const RunningWorld& world, Connections& connections, Journeys& journeys,
          Moderation& moderation, ProgressKeeper& progress, OnReady on_ready)
      : build_(std::move(build)),
        host_(host),
        world_(world),
        connections_(connections),
        journeys_(journeys),
        moderation_(moderation),
        progress_(progress),
        on_ready_(std::move(on_ready)) {}

  void handle(Connection& connection, const Hello& hello, Millis now);
  /// A player has left the world, and may come back for a while even if the room takes no newcomers.
  void note_departure(PlayerId player, Millis now);
  void recall_if_due();
  bool is_recalling() const { return recall_.has_value(); }
  void finish_recall(const Result<std::vector<Recalled>>& recalled, Millis now);
  /// Goes on with a connection whose player's progress is here.
  void follow_journey(Connection& connection, Millis now);
  void finish_revision_load(const Digest& document, const Result<std::shared_ptr<const Content>>& content, Millis now);

 private:
  /// What a hello says of its player.
  struct Greeting {
    Digest token_hash;
    std::string name;
    uint8_t coat = 0;
    std::string avatar;
  };

  /// A question to the ledger that is in flight.
  struct Recall {
    Epoch epoch = 0;
    std::set<Digest> token_hashes{};
  };

  bool is_newcomer(PlayerId player, Millis now) const;
  void greet_recalled(Connection& connection, const Greeting& greeting, std::span<const Recalled> recalled, Millis now);
  void greet(Connection& connection, const Recalled& known, const Greeting& greeting, Millis now);
  void strand(ConnectionId connection, std::string_view what, const Error& error, Millis now);

  std::string build_;
  RoomHost& host_;
  const RunningWorld& world_;
  Connections& connections_;
  Journeys& journeys_;
  Moderation& moderation_;
  ProgressKeeper& progress_;
  OnReady on_ready_;
  /// While the ledger is asked for them.
  std::map<ConnectionId, Greeting> waiting_;
  std::optional<Recall> recall_;
  /// The earlier revisions that the host has been asked for.
  std::set<Digest> loading_;
  /// With when each left, the latest last.
  std::deque<std::pair<PlayerId, Millis>> departed_;
};

}  // namespace dw
