#pragma once

#include "protocol/messages.h"
#include "protocol/prop_sample.h"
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

/// The entry for a traveler whom a client holds, and who has no newer sample.
BitRun omitted_entry();
/// The entry for one who has, even if its pose is unchanged. Nothing for a rare change that is too large: drop the
/// traveler and add it again.
std::optional<BitRun> change_entry(const Sample& from, const Sample& to, BitWriter& scratch);

/// A snapshot has an entry for each traveler whom the client holds, and for each who is new to it, in rising order of
/// slots, and then those of props. Entries are encoded once, and copied into many snapshots.
class SnapshotWriter {
 public:
  void begin(const SnapshotHeader& header);

  /// For the next one held.
  void keep(BitRun entry) { writer_.append(entry); }
  /// For the next ones, up to the first entry that has no bits. Gives how many that is.
  size_t keep_all(const auto& entries) { return writer_.append_all<true>(entries); }
  /// The next one held is no longer of interest.
  void drop();
  void add(Slot slot, const Sample& sample);

  /// After the travelers, if there is anything to say of props: where their entries go. The first call's values hold.
  BitWriter& props(Tick tick, bool start_over = false);

  /// Valid until the next begin().
  ByteView finish();

 private:
  void end_travelers(bool has_props);

  BitWriter writer_;
  bool has_props_ = false;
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

  /// After a malformed snapshot it holds nothing, and only a keyframe can follow.
  Result<Update> read(ByteView bytes);

  /// Everyone of interest, sorted by slot.
  const std::vector<SlotSample>& samples() const { return samples_; }
  const PropSamples& props() const { return props_; }

 private:
  bool read_travelers(BitReader& reader);
  void merge_added();
  bool read_props(BitReader& reader);

  uint64_t number_ = 0;
  std::vector<SlotSample> samples_;
  std::vector<SlotSample> added_;
  PropSamples props_;
};

}  // namespace dw
