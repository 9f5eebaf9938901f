#pragma once

#include "protocol/snapshot.h"
#include "room/room.h"
#include "simulation/simulation.h"

namespace dw {

/// Tells each client who is in the room and how they move.
///
/// Every third tick opens a round: each traveler's sample is encoded once, in full and as a change. Over that tick and
/// the next two, each client gets one snapshot, put together from those encodings.
class Replication {
 public:
  explicit Replication(RoomHost& host) : host_(host) {}

  /// For a visitor of the simulation. Others hear of it, and it of them, when the next round opens.
  Slot join(ConnectionId connection, Member member, Tick tick);
  void leave(Slot slot);

  /// A revision can replace the places in mid-round. The old content must still be alive.
  void follow_revision(const Simulation& simulation);

  /// The traveler was stepped on its own input, or moved.
  void stamp(Slot slot, Tick tick);
  void request_keyframe(Slot slot) { seats_[slot].viewer.wants_keyframe = true; }

  /// Once a tick, after stepping.
  void send(const Simulation& simulation, Epoch epoch);

 private:
  enum class Presence : uint8_t { Free, Arriving, Present, Leaving };

  /// A traveler as this round shows it.
  struct Published {
    Sample sample;
    bool changed = false;
    BitWriter full;
    BitWriter change;
    const Place* place = nullptr;
    Float3 position{0, 0, 0};
  };

  struct Viewer {
    /// The slots whose samples it holds, sorted.
    std::vector<Slot> known;
    uint64_t snapshots = 0;
    bool wants_keyframe = true;
  };

  struct Seat {
    Presence presence = Presence::Free;
    ConnectionId connection{};
    Member member;
    uint64_t sequence = 0;
    Tick stamped = 0;
    Published published;
    Viewer viewer;
  };

  void send_roster();
  static void publish(Seat& seat, const Simulation& simulation);
  void find_interest(const Seat& seat, const Place* place);
  void send_snapshot(Seat& seat, const Visitor& visitor, Epoch epoch);

  RoomHost& host_;
  /// Indexed by slot.
  std::vector<Seat> seats_;
  bool roster_changed_ = false;

  // Scratch space, kept so that a tick does not allocate.
  std::vector<std::pair<float, Slot>> nearby_;
  std::vector<Slot> interest_;
  SnapshotWriter writer_;
};

}  // namespace dw
