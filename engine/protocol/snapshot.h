#pragma once

#include "protocol/messages.h"
#include "protocol/sample.h"

namespace dw {

inline constexpr Tick kTicksPerSnapshot = 3;
/// A client is told about this many other travelers: the nearest.
inline constexpr size_t kMaxInterest = 256;

struct SnapshotHeader {
  uint64_t epoch = 0;
  /// Rises by one with each snapshot to this client.
  uint64_t number = 0;
  /// The snapshot that this one's changes build on. Zero makes it a keyframe, which lists everyone of interest in full.
  uint64_t baseline = 0;
  /// The receiver's own traveler, unquantized.
  Traveler own;
};

/// What a snapshot says of a traveler. One that is omitted has no newer sample.
enum class EntryKind : uint8_t {
  /// A newer sample, even if its pose is unchanged.
  Change,
  Full,
  /// No longer of interest.
  Gone,
};

/// Entries are encoded once, by write_sample() and write_sample_change(), and copied into many snapshots.
class SnapshotWriter {
 public:
  void begin(const SnapshotHeader& header);
  /// In rising order of slots. `body` is null for EntryKind::Gone.
  void add(Slot slot, EntryKind kind, const BitWriter* body);
  /// Valid until the next begin().
  ByteView finish();

 private:
  BitWriter writer_;
  uint32_t next_slot_ = 0;
};

struct SlotSample {
  /// The slot.
  Slot id = 0;
  Sample sample;

  bool operator==(const SlotSample&) const = default;
};

/// Follows one room's snapshots, and keeps the samples that the next one builds on.
class SnapshotReader {
 public:
  struct Update {
    SnapshotHeader header;
    /// Its baseline never arrived, so only the header could be read. Ask for a keyframe.
    bool gap = false;
  };

  /// A malformed snapshot changes nothing.
  Result<Update> read(ByteView bytes);

  /// Everyone of interest, sorted by slot.
  const std::vector<SlotSample>& samples() const { return samples_; }

 private:
  bool read_entries(BitReader& reader, std::span<const SlotSample> before);

  uint64_t number_ = 0;
  std::vector<SlotSample> samples_;
  std::vector<SlotSample> next_;
};

}  // namespace dw
