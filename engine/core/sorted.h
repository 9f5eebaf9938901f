#pragma once

#include <algorithm>
#include <vector>

namespace dw {

// Component stores are vectors of plain values, sorted by a member named `id`.

template <class Store, class Id>
auto position_of(Store& store, const Id& id) {
  return std::partition_point(store.begin(), store.end(), [&](const auto& entry) { return entry.id < id; });
}

/// The entry, or null.
template <class Store, class Id>
auto* find_sorted(Store& store, const Id& id) {
  const auto found = position_of(store, id);
  return found != store.end() && found->id == id ? &*found : nullptr;
}

/// Adds the entry, or replaces the one with its id.
template <class Entry>
Entry& put_sorted(std::vector<Entry>& store, Entry entry) {
  const auto found = position_of(store, entry.id);
  if (found != store.end() && found->id == entry.id) return *found = std::move(entry);
  return *store.insert(found, std::move(entry));
}

template <class Entry, class Id>
void erase_sorted(std::vector<Entry>& store, const Id& id) {
  const auto found = position_of(store, id);
  if (found != store.end() && found->id == id) store.erase(found);
}

/// Ids rise strictly, as they must in a store that was read from outside.
template <class Entry>
bool is_sorted_by_id(const std::vector<Entry>& store) {
  return std::ranges::adjacent_find(store, std::greater_equal(), &Entry::id) == store.end();
}

}  // namespace dw
