#include "protocol/snapshot.h"

#include <limits>

#include "core/check.h"
#include "core/profile.h"

namespace dw {
namespace {

/// Any entry but a change.
enum class Entry : uint8_t { Omitted, Dropped, Added, End };

constexpr BitRun run_of(Entry entry) { return {static_cast<uint8_t>(std::to_underlying(entry) << 1), 3}; }

}  // namespace

BitRun omitted_entry() { return run_of(Entry::Omitted); }

std::optional<BitRun> change_entry(const Sample& from, const Sample& to, BitWriter& scratch) {
  if (!is_change(from, to)) return std::nullopt;
  scratch.clear();
  scratch.flag(true);
  write_sample_change(scratch, from, to);
  return scratch.as_run();
}

//  kind  epoch  number  baseline's age  own traveler | entry | entry | ... | end
//  8     var    var     var             all its bits |
//
// An entry is a set bit and a change. Any other, and the end, is:
//
//  clear bit  kind  slot and full sample, if added
//  1          2     16
void SnapshotWriter::begin(const SnapshotHeader& header) {
  writer_.clear();
  writer_.bits(static_cast<uint8_t>(MessageKind::Snapshot), 8);
  writer_.varying(header.epoch, 7);
  writer_.varying(header.number, 12);
  writer_.varying(header.baseline == 0 ? 0 : header.number - header.baseline, 2);
  write_traveler(writer_, header.own);
}

void SnapshotWriter::drop() { writer_.append(run_of(Entry::Dropped)); }

void SnapshotWriter::add(Slot slot, const BitWriter& encoded) {
  DW_CHECK(encoded.bit_count() > 0);
  writer_.append(run_of(Entry::Added));
  writer_.bits(slot, std::numeric_limits<Slot>::digits);
  writer_.append(encoded);
}

ByteView SnapshotWriter::finish() {
  writer_.append(run_of(Entry::End));
  return writer_.bytes();
}

Result<SnapshotReader::Update> SnapshotReader::read(ByteView bytes) {
  DW_ZONE();
  BitReader reader(bytes);
  reader.bits(8);
  SnapshotHeader header;
  header.epoch = reader.varying(7);
  header.number = reader.varying(12);
  const uint64_t age = reader.varying(2);
  header.baseline = age == 0 ? 0 : header.number - age;
  const std::optional<Traveler> own = read_traveler(reader);
  if (!own || !reader.ok() || age >= header.number) return fail(ErrorCode::Invalid, "a malformed snapshot");
  header.own = *own;

  const bool keyframe = header.baseline == 0;
  if (!keyframe && header.baseline != number_) return Update{.header = header, .gap = true};
  if (!read_entries(reader, keyframe ? std::span<const SlotSample>() : samples_)) {
    return fail(ErrorCode::Invalid, "a snapshot with malformed travelers");
  }
  samples_.swap(next_);
  number_ = header.number;
  return Update{.header = header};
}

bool SnapshotReader::read_entries(BitReader& reader, std::span<const SlotSample> held) {
  next_.clear();
  while (reader.ok() && next_.size() <= kMaxInterest) {
    const bool changed = reader.flag();
    const Entry entry = changed ? Entry::Omitted : static_cast<Entry>(reader.bits(2));
    if (entry == Entry::End) return held.empty() && reader.finished();
    if (entry == Entry::Added) {
      const auto slot = static_cast<Slot>(reader.bits(std::numeric_limits<Slot>::digits));
      if ((!next_.empty() && slot <= next_.back().id) || (!held.empty() && slot >= held.front().id)) return false;
      next_.push_back({slot, read_sample(reader)});
      continue;
    }
    if (held.empty()) return false;
    if (entry == Entry::Omitted) next_.push_back(held.front());
    if (changed) read_sample_change(reader, next_.back().sample);
    held = held.subspan(1);
  }
  return false;
}

}  // namespace dw
