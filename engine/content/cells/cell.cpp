#include "content/cells/cell.h"

#include <bit>

#include <boost/hash2/xxhash.hpp>

#include "core/check.h"
#include "core/profile.h"

namespace dw {

uint32_t hash_of_id(std::string_view id) {
  boost::hash2::xxhash_64 hasher;
  hasher.update(id.data(), id.size());
  return static_cast<uint32_t>(hasher.result());
}

Result<CellList> CellList::of(std::span<const std::shared_ptr<const Cell>> cells, uint32_t first_object,
                              std::vector<CellBounds> awaited) {
  DW_ZONE();
  CellList list;
  list.awaited_ = std::move(awaited);
  for (const std::shared_ptr<const Cell>& cell : cells) {
    list.loaded_.push_back({cell, first_object + list.object_count_});
    list.object_count_ += static_cast<uint32_t>(cell->objects.size());
  }
  if (list.object_count_ == 0) return list;

  std::vector<Slot> slots(std::bit_ceil(2 * size_t{list.object_count_}));
  Slot* const table = slots.data();
  const size_t mask = slots.size() - 1;
  for (const auto& [cell, first] : list.loaded_) {
    for (uint32_t handle = first; const uint32_t hash : cell->id_hashes) {
      size_t at = hash & mask;
      for (; table[at].handle != Slot::kFree; at = (at + 1) & mask) {
        if (table[at].hash == hash && list.object(table[at].handle).id == list.object(handle).id)
          return fail(ErrorCode::Invalid, quote(list.object(handle).id), " is used twice");
      }
      table[at] = {hash, handle++};
    }
  }
  list.slots_ = std::make_shared<const std::vector<Slot>>(std::move(slots));
  return list;
}

bool CellList::is_whole_around(Vec3 point, float radius) const {
  return std::ranges::none_of(awaited_, [&](const CellBounds& each) { return each.distance_to(point) <= radius; });
}

const CellList::Entry& CellList::entry_of(uint32_t handle) const {
  const auto after = std::ranges::upper_bound(loaded_, handle, {}, &Entry::first_object);
  DW_CHECK(after != loaded_.begin() && handle < loaded_.front().first_object + object_count_);
  return *(after - 1);
}

std::optional<uint32_t> CellList::find(std::string_view id) const {
  if (!slots_) return std::nullopt;
  const std::vector<Slot>& slots = *slots_;
  const uint32_t hash = hash_of_id(id);
  for (size_t at = hash & (slots.size() - 1); slots[at].handle != Slot::kFree; at = (at + 1) & (slots.size() - 1)) {
    if (slots[at].hash == hash && object(slots[at].handle).id == id) return slots[at].handle;
  }
  return std::nullopt;
}

}  // namespace dw
