#include "protocol/snapshot.h"

#include <limits>

#include "core/check.h"
#include "core/prefetch.h"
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

//  kind  epoch  number  baseline's age  own traveler | entry | ... | end | has props [ start over  tick  entries ]
//  8     var    var     var             all its bits |                   | 1           1           var
//
// An entry is a set bit and a change. Any other, and the end, is:
//
//  clear bit  kind  slot and full sample, if added
//  1          2     16
void SnapshotWriter::begin(const SnapshotHeader& header) {
  writer_.clear();
  has_props_ = false;
  writer_.bits(static_cast<uint8_t>(MessageKind::Snapshot), 8);
  writer_.varying(header.epoch, 7);
  writer_.varying(header.number, 12);
  writer_.varying(header.baseline == 0 ? 0 : header.number - header.baseline, 2);
  write_traveler(writer_, header.own);
}

void SnapshotWriter::drop() { writer_.append(run_of(Entry::Dropped)); }

void SnapshotWriter::add(Slot slot, const Sample& sample) {
  writer_.append(run_of(Entry::Added));
  writer_.bits(slot, std::numeric_limits<Slot>::digits);
  write_sample(writer_, sample);
}

void SnapshotWriter::end_travelers(bool has_props) {
  writer_.append(run_of(Entry::End));
  writer_.flag(has_props_ = has_props);
}

BitWriter& SnapshotWriter::props(Tick tick, bool start_over) {
  if (has_props_) return writer_;
  end_travelers(true);
  writer_.flag(start_over);
  writer_.varying(tick, 12);
  return writer_;
}

ByteView SnapshotWriter::finish() {
  has_props_ ? write_props_end(writer_) : end_travelers(false);
  return writer_.bytes();
}

Result<SnapshotReader::Update> SnapshotReader::read(ByteView bytes) {
  DW_ZONE();
  // While the header is read.
  prefetch(samples_.data(), std::min(samples_.size(), kSamplesAhead) * sizeof(SlotSample));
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
  if (keyframe) {
    samples_.clear();
    props_.clear();
  }
  props_.begin_snapshot();
  if (!read_travelers(reader) || !read_props(reader) || !reader.finished()) {
    *this = {};
    return fail(ErrorCode::Invalid, "a snapshot with malformed travelers or props");
  }
  number_ = header.number;
  return Update{.header = header};
}

/// In place, since most entries change only a few of a sample's bytes.
bool SnapshotReader::read_travelers(BitReader& reader) {
  added_.clear();
  auto kept = samples_.begin();
  auto held = samples_.begin();
  int last_slot = -1;
  const auto keep = [&](size_t count) {
    if (count == 0) return;
    kept = kept == held ? kept + static_cast<ptrdiff_t>(count) : std::copy_n(held, count, kept);
    held += static_cast<ptrdiff_t>(count);
    last_slot = kept[-1].id;
  };
  while (reader.ok()) {
    keep(read_steady_entries(reader, {held, samples_.end()}));
    const bool changed = reader.flag();
    const Entry entry = changed ? Entry::Omitted : static_cast<Entry>(reader.bits(2));
    if (entry == Entry::End) {
      if (held != samples_.end()) return false;
      samples_.erase(kept, held);
      merge_added();
      return samples_.size() <= kMaxInterest;
    }
    if (entry == Entry::Added) {
      const auto slot = static_cast<Slot>(reader.bits(std::numeric_limits<Slot>::digits));
      if (slot <= last_slot || (held != samples_.end() && slot >= held->id) || added_.size() == kMaxInterest)
        return false;
      added_.push_back({slot, read_sample(reader)});
      last_slot = slot;
      continue;
    }
    if (held == samples_.end()) return false;
    if (changed) read_sample_change(reader, held->sample);
    if (entry == Entry::Omitted) {
      keep(1);
    } else {
      ++held;
    }
  }
  return false;
}

/// From the back, so that nothing is overwritten before it has moved.
void SnapshotReader::merge_added() {
  size_t kept = samples_.size();
  samples_.resize(kept + added_.size());
  for (size_t added = added_.size(); added > 0;) {
    SlotSample& last = samples_[kept + added - 1];
    last = kept > 0 && samples_[kept - 1].id > added_[added - 1].id ? samples_[--kept] : added_[--added];
  }
}

bool SnapshotReader::read_props(BitReader& reader) {
  if (!reader.flag()) return true;
  if (reader.flag()) props_.clear();
  const Tick tick = reader.varying(12);
  return tick < kLastTick && props_.read(reader, tick);
}

}  // namespace dw
