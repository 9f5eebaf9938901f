#include "protocol/snapshot.h"

#include <limits>

namespace dw {
namespace {

/// The fourth value of an entry's two kind bits.
constexpr uint32_t kEnd = 3;

}  // namespace

//  kind  epoch  number  baseline's age  own traveler | entry | entry | ... | end
//  8     var    var     var             all its bits |
//
// An entry is one clear bit and a change, for the slot after the last entry's. Any other, and the end, is:
//
//  set bit  kind  slots skipped  change, full sample or nothing
//  1        2     var
void SnapshotWriter::begin(const SnapshotHeader& header) {
  writer_.clear();
  writer_.bits(static_cast<uint8_t>(MessageKind::Snapshot), 8);
  writer_.varying(header.epoch, 7);
  writer_.varying(header.number, 12);
  writer_.varying(header.baseline == 0 ? 0 : header.number - header.baseline, 2);
  write_traveler(writer_, header.own);
  next_slot_ = 0;
}

void SnapshotWriter::add(Slot slot, EntryKind kind, const BitWriter* body) {
  const bool usual = slot == next_slot_ && kind == EntryKind::Change;
  writer_.flag(!usual);
  if (!usual) {
    writer_.bits(std::to_underlying(kind), 2);
    writer_.varying(slot - next_slot_, 3);
  }
  if (body) writer_.append(*body);
  next_slot_ = slot + 1U;
}

ByteView SnapshotWriter::finish() {
  writer_.flag(true);
  writer_.bits(kEnd, 2);
  return writer_.bytes();
}

Result<SnapshotReader::Update> SnapshotReader::read(ByteView bytes) {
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

bool SnapshotReader::read_entries(BitReader& reader, std::span<const SlotSample> before) {
  next_.clear();
  for (uint64_t slot = 0; reader.ok() && next_.size() <= kMaxInterest; ++slot) {
    const bool usual = !reader.flag();
    const uint32_t code = usual ? std::to_underlying(EntryKind::Change) : reader.bits(2);
    if (code == kEnd) {
      next_.insert(next_.end(), before.begin(), before.end());
      return reader.finished() && next_.size() <= kMaxInterest;
    }
    constexpr uint64_t kLastSlot = std::numeric_limits<Slot>::max();
    if (!usual) slot += std::min(reader.varying(3), kLastSlot + 1);
    if (slot > kLastSlot) return false;

    for (; !before.empty() && before.front().id < slot; before = before.subspan(1)) next_.push_back(before.front());
    const Sample* known = !before.empty() && before.front().id == slot ? &before.front().sample : nullptr;
    if (known) before = before.subspan(1);

    const auto kind = static_cast<EntryKind>(code);
    if (kind == EntryKind::Gone) continue;
    if (kind == EntryKind::Change && !known) return false;
    next_.push_back(
        {static_cast<Slot>(slot), kind == EntryKind::Full ? read_sample(reader) : read_sample_change(reader, *known)});
  }
  return false;
}

}  // namespace dw
