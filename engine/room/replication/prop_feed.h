#pragma once

#include <bitset>

#include "protocol/snapshot.h"
#include "room/replication/rounds.h"
#include "room/sessions/connections.h"
#include "simulation/simulation.h"

namespace dw {

/// Tells clients how the props of their place move.
///
/// A prop that wakes is given a lane, and its changes go into snapshots: each round's for those near it, and the sum of
/// several for the rest. Once it has lain still for a while, it is sent exactly, and its lane is free again.
class PropFeed {
 public:
  /// Three seconds. Much less, and a prop that is kicked about costs more in comings and goings than in moves.
  static constexpr uint64_t kStillRounds = 60;

  /// What one client holds.
  struct Viewer {
    /// It holds nothing unless this is the feed's.
    uint64_t generation = 0;
    /// The lanes that it was last told of at its turn.
    std::bitset<kMaxLanes> distant;
    /// Where it was then.
    Float3 position{0, 0, 0};
  };

  struct Sight {
    uint32_t place = 0;
    Vec3 position;
    bool is_turn = false;
    float near_range = 0;
  };

  PropFeed(Simulation& simulation, Connections& connections) : simulation_(simulation), connections_(connections) {}

  /// After a revision, which numbers places afresh, and whose offer tells where every prop is.
  void start_over();
  /// Takes in what has moved. What has only been set down somewhere is sent at once.
  void note_changes();
  void open_round(uint64_t round);
  /// Once a round for each client.
  void write(Viewer& viewer, const Sight& sight, SnapshotWriter& snapshot);

 private:
  struct Mover {
    /// Empty for a lane that is free.
    std::string id;
    PropKey key{};
    /// As the simulation last had it; as this round shows it; and as each of the last did, by its number.
    PropPose latest;
    PropPose shown;
    std::array<PropPose, kRoundsPerTurn> earlier{};
    uint64_t moved_in = 0;
    /// Until this round, it may have come more than a stride since someone's turn.
    uint64_t swift_until = 0;
    bool is_new = true;
  };

  /// An entry, or a part of a long one.
  struct Piece {
    BitRun run;
    Lane lane = 0;
  };

  /// One place's.
  struct Stream {
    std::vector<Mover> movers;
    std::map<std::string, Lane, std::less<>> lanes;
    /// By lane. Nothing for a prop that is held, which may be let go anywhere.
    std::vector<std::optional<Float3>> positions;
    /// Those whose `swift_until` has not passed.
    std::vector<Lane> swift;
    /// This round's: the lanes that are new or free; the changes since the last round, and since a turn ago.
    BitWriter news;
    std::vector<Piece> steps;
    std::vector<Piece> strides;
  };

  void open_round(Stream& stream, const LivePlace& place);
  void add_move(std::vector<Piece>& pieces, Lane lane, const PropPose& from, const PropPose& to);
  /// Tells in full of the distant props that have come near before the client's turn.
  void catch_up(Viewer& viewer, const Sight& sight, const Stream& stream, SnapshotWriter& snapshot) const;
  void send_exactly(const Place& place, std::vector<PropState> props);

  Simulation& simulation_;
  Connections& connections_;
  /// By place.
  std::vector<Stream> streams_;
  uint64_t generation_ = 1;
  uint64_t round_ = 0;
  Tick tick_ = 0;
  BitWriter entry_;
};

}  // namespace dw
