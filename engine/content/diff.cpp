#include "content/diff.h"

#include <algorithm>

#include "core/sorted.h"

namespace dw {
namespace {

struct Entry {
  std::string_view id;
  std::string_view place;
  uint64_t fingerprint = 0;

  bool operator==(const Entry&) const = default;
};

/// What `content` has outside the places that it shares with `other`, sorted by id.
std::vector<Entry> list_unshared(const Content& content, const Content& other) {
  std::vector<Entry> entries;
  const auto merge = [&](const auto& things, const auto& to_entry) {
    const auto middle = static_cast<ptrdiff_t>(entries.size());
    for (const auto& thing : things) {
      if (const std::optional<Entry> entry = to_entry(thing)) entries.push_back(*entry);
    }
    std::ranges::inplace_merge(entries, entries.begin() + middle, {}, &Entry::id);
  };
  for (const auto& [id, place] : content.places) {
    if (place.get() == other.find_place(id)) continue;
    merge(place->objects, [&](const Object& object) { return Entry{object.id, id, object.fingerprint}; });
    merge(place->templates, [&](const Template& kind) { return Entry{kind.id, id, kind.object.fingerprint}; });
  }
  merge(content.items,
        [](const Item& item) { return item.place.empty() ? std::optional(Entry{.id = item.id}) : std::nullopt; });
  return entries;
}

}  // namespace

ContentDiff diff_content(const Content& before, const Content& after) {
  const std::vector<Entry> olds = list_unshared(before, after);
  const std::vector<Entry> news = list_unshared(after, before);
  ContentDiff diff;
  auto old = olds.begin();
  for (const Entry& entry : news) {
    for (; old != olds.end() && old->id < entry.id; ++old) diff.removed.emplace_back(old->id);
    if (old == olds.end() || old->id != entry.id) {
      diff.created.emplace_back(entry.id);
    } else if (*old++ != entry || (entry.place.empty() && *before.find_item(entry.id) != *after.find_item(entry.id))) {
      diff.updated.emplace_back(entry.id);
    }
  }
  for (; old != olds.end(); ++old) diff.removed.emplace_back(old->id);
  return diff;
}

}  // namespace dw
