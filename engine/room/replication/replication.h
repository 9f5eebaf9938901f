#pragma once

#include "room/replication/interest.h"
#include "room/replication/prop_feed.h"

namespace dw {

/// Tells each client who is in the room and how they move.
///
/// Every third tick opens a round: each traveler's change is encoded once. Over that tick and the next two, each client
/// gets one snapshot, put together from those encodings.
class Replication {
 public:
  /// In a row, by a room that is behind.
  static constexpr int kMaxSkippedRounds = 3;

  Replication(const Simulation& simulation, Connections& connections, PropFeed& props)
      : simulation_(simulation), connections_(connections), props_(props) {}

  /// For a player of the simulation. Others hear of it, and it of them, when the next round opens.
  Slot join(Connection& connection, RosterEntry listed, Tick tick);
  void leave(Slot slot);

  /// It has the world's own traveler from now on.
  void unmask(Slot slot);
  /// The traveler was stepped on its own input, or moved.
  void stamp(Slot slot, Tick tick);
  void request_keyframe(Slot slot) { viewers_[slot].wants_keyframe = true; }
  /// From the last tick.
  Tick ticks_until_snapshot(Slot slot) const;

  /// Once a tick, after stepping. `is_behind`: the next round is due already, so this one would be of no use.
  void send(Epoch epoch, Strain strain, bool is_behind);

 private:
  /// Each tick of a round serves every third run of so many, so a small room's are all served by the first.
  static constexpr size_t kSlotsPerShift = 32;

  enum class Presence : uint8_t { Free, Arriving, Present, Leaving };

  /// A traveler, as others are told of it.
  struct Member {
    Presence presence = Presence::Free;
    bool is_unmasked = false;
    PlayerId player{};
    /// Player::place_index, when the round opened.
    uint32_t place = 0;
    uint64_t sequence = 0;
    Tick stamped = 0;
    /// As this round shows it.
    Sample sample;
  };

  /// What its client holds.
  struct Viewer {
    Connection* connection = nullptr;
    /// The slots whose samples it holds, sorted.
    std::vector<Slot> known;
    uint64_t snapshots = 0;
    uint32_t place = 0;
    bool wants_keyframe = true;
    /// By slot: those that it was last told of at its turn. Empty for none.
    std::vector<bool> distant;
    PropFeed::Viewer props;
  };

  void open_round(Strain strain);
  void locate_members();
  void send_roster();
  void publish(Slot slot, const Traveler& traveler);
  BitRun entry_for(const Sample& from, const Sample& to);
  void expect_snapshot(Slot slot) const;
  void send_snapshot(Slot slot);
  void write_travelers(Viewer& viewer, const Interest::Viewer& sight, bool is_turn);
  void write_entries(Viewer& viewer, std::span<const Slot> wanted, const auto& entry_of);

  const Simulation& simulation_;
  Connections& connections_;
  PropFeed& props_;

  // By slot. Each is apart from the others since a pass reads only that, and a crowd's do not stay in the cache.
  std::vector<Member> members_;
  std::vector<Viewer> viewers_;
  std::vector<RosterEntry> listed_;
  /// This round's, since the last round and since a turn ago. One with no bits stands for a change that only a full
  /// sample can tell.
  std::vector<BitRun> steps_;
  std::vector<BitRun> strides_;
  /// By the round's number, while anyone may be distant.
  std::vector<std::array<Sample, kRoundsPerTurn>> earlier_;

  Interest interest_;
  Epoch epoch_ = 0;
  uint64_t round_ = 0;
  int skipped_rounds_ = 0;
  bool is_strained_ = false;
  uint64_t has_distant_until_ = 0;
  bool roster_changed_ = false;
  /// In this round: into the world or a place, or out of one.
  bool has_comings_and_goings_ = false;

  // Scratch space, kept so that a tick does not allocate.
  std::vector<Slot> wanted_;
  BitWriter change_;
  SnapshotWriter writer_;
};

}  // namespace dw
