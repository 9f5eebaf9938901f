#include "content/diff.h"

#include <algorithm>
#include <set>

#include <boost/hash2/xxhash.hpp>

#include "core/sorted.h"

namespace dw {
namespace {

struct Entry {
  std::string_view id;
  std::string_view place;
  uint64_t fingerprint = 0;

  bool operator==(const Entry&) const = default;
};

/// What `content` has outside the places and cells that it shares with `other`, sorted by id.
std::vector<Entry> list_unshared(const Content& content, const Content& other) {
  std::vector<Entry> entries;
  for (const auto& [id, place] : content.places) {
    const Place* twin = other.find_place(id);
    if (place.get() == twin) continue;
    const auto add = [&](std::span<const Object> objects) {
      for (const Object& object : objects) entries.push_back({object.id, id, object.fingerprint});
    };
    add(place->objects);
    for (const Template& kind : place->templates) entries.push_back({kind.id, id, kind.object.fingerprint});
    std::set<const Cell*> shared;
    for (const CellList::Entry& entry : twin ? twin->cells.loaded() : std::span<const CellList::Entry>())
      shared.insert(entry.cell.get());
    for (const CellList::Entry& entry : place->cells.loaded()) {
      if (!shared.contains(entry.cell.get())) add(entry.cell->objects);
    }
  }
  for (const Item& item : content.items) {
    if (item.place.empty()) entries.push_back({.id = item.id});
  }
  std::ranges::sort(entries, {}, &Entry::id);
  return entries;
}

using Hasher = boost::hash2::xxhash_64;

/// For values without padding.
template <class Value>
void add_memory(Hasher& hasher, const Value& value) {
  hasher.update(&value, sizeof value);
}

void add_text(Hasher& hasher, std::string_view text) {
  add_memory(hasher, static_cast<uint32_t>(text.size()));
  hasher.update(text.data(), text.size());
}

void add_json(Hasher& hasher, const json::value& value) {
  add_memory(hasher, value.kind());
  if (const json::object* object = value.if_object()) {
    add_memory(hasher, static_cast<uint32_t>(object->size()));
    for (const auto& member : *object) {
      add_text(hasher, member.key());
      add_json(hasher, member.value());
    }
  } else if (const json::array* array = value.if_array()) {
    add_memory(hasher, static_cast<uint32_t>(array->size()));
    for (const json::value& element : *array) add_json(hasher, element);
  } else if (value.is_string()) {
    add_text(hasher, value.get_string());
  } else if (value.is_number()) {
    add_memory(hasher, value.to_number<double>());
  } else if (value.is_bool()) {
    add_memory(hasher, value.get_bool());
  }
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

uint64_t fingerprint_of(const json::value& definition, const Object& object, const Mat44& stretch,
                        std::span<const Digest> assets) {
  Hasher hasher;
  add_json(hasher, definition);
  add_memory(hasher, object.pose.matrix());
  add_memory(hasher, stretch);
  add_memory(hasher, object.visible);
  for (const Digest& asset : assets) add_memory(hasher, asset.bytes);
  return hasher.result();
}

}  // namespace dw
