#pragma once

#include "protocol/snapshot.h"
#include "room/replication/interest.h"
#include "room/sessions/connections.h"
#include "simulation/simulation.h"

namespace dw {

/// Tells each client who is in the room and how they move.
///
/// Every third tick opens a round: each traveler's sample is encoded once, in full and as a change. Over that tick and
/// the next two, each client gets one snapshot, put together from those encodings.
class Replication {
 public:
  explicit Replication(Outbox& outbox) : outbox_(outbox) {}

  /// For a player of the simulation. Others hear of it, and it of them, when the next round opens.
  Slot join(ConnectionId connection, RosterEntry listed, Tick tick);
  void leave(Slot slot);

  /// It has the world's own traveler from now on.
  void unmask(Slot slot);
  /// The traveler was stepped on its own input, or moved.
  void stamp(Slot slot, Tick tick);
  void request_keyframe(Slot slot) { members_[slot].viewer.wants_keyframe = true; }

  /// Once a tick, after stepping.
  void send(const Simulation& simulation, Epoch epoch);

 private:
  enum class Presence : uint8_t { Free, Arriving, Present, Leaving };

  struct Viewer {
    /// The slots whose samples it holds, sorted.
    std::vector<Slot> known;
    uint64_t snapshots = 0;
    bool wants_keyframe = true;
  };

  struct Member {
    Presence presence = Presence::Free;
    ConnectionId connection{};
    RosterEntry listed;
    uint64_t sequence = 0;
    Tick stamped = 0;
    /// As this round shows it.
    Sample sample;
    /// Encoded when a snapshot first needs it.
    BitWriter full;
    Viewer viewer;
    bool is_unmasked = false;
  };

  void send_roster();
  void publish(Member& member, const Traveler& traveler);
  void send_snapshot(Member& member, const Simulation& simulation, Epoch epoch);
  void add_in_full(Slot slot);
  void write_entries(std::span<const Slot> held, std::span<const Slot> wanted);

  Outbox& outbox_;
  /// Both indexed by slot. Each snapshot reads hundreds of this round's entries, so they lie together. One with no bits
  /// stands for a change that only a full sample can tell.
  std::vector<Member> members_;
  std::vector<BitRun> entries_;
  bool roster_changed_ = false;
  Interest interest_;
  Epoch epoch_ = 0;

  // Scratch space, kept so that a tick does not allocate.
  std::vector<Slot> wanted_;
  BitWriter change_;
  SnapshotWriter writer_;
};

}  // namespace dw
