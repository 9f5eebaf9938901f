#pragma once

#include <algorithm>
#include <optional>
#include <vector>

namespace dw {

/// The ids of a list that is sorted by them, kept beside it so that a search reads little memory.
template <class Id>
class IdIndex {
 public:
  /// Where it is in the list.
  std::optional<size_t> find(Id id) const {
    // Halving without a branch, which would be mispredicted every other time.
    size_t first = 0;
    for (size_t count = ids_.size(); count > 1; count -= count / 2)
      first += __builtin_unpredictable(ids_[first + count / 2] <= id) ? count / 2 : 0;
    return first < ids_.size() && ids_[first] == id ? std::optional(first) : std::nullopt;
  }

  /// Of one that is not there yet.
  template <class Entry>
  Entry& insert(Id id, std::vector<Entry>& list, Entry entry) {
    const auto at = ids_.insert(std::ranges::upper_bound(ids_, id), id);
    return *list.insert(list.begin() + (at - ids_.begin()), std::move(entry));
  }

  /// Nothing if it is not there.
  template <class Entry>
  std::optional<Entry> extract(Id id, std::vector<Entry>& list) {
    const std::optional<size_t> index = find(id);
    if (!index) return std::nullopt;
    std::optional<Entry> entry = std::move(list[*index]);
    ids_.erase(ids_.begin() + static_cast<ptrdiff_t>(*index));
    list.erase(list.begin() + static_cast<ptrdiff_t>(*index));
    return entry;
  }

 private:
  std::vector<Id> ids_;
};

}  // namespace dw
