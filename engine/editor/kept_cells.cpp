#include "editor/kept_cells.h"

#include "content/reading/prefabs.h"
#include "content/reading/read_place.h"
#include "core/profile.h"

namespace dw::editor {
namespace {

/// Listing a copy of a prefab lists all of its objects.
bool has_part_of_a_copy(const Cell& cell) {
  return std::ranges::any_of(cell.groups, [&](const std::string& group) {
    const std::string prefix = group + kPrefabSeparator;
    const auto next = position_of(cell.objects, prefix);
    return next != cell.objects.end() && next->id.starts_with(prefix);
  });
}

/// Those that must be compiled again.
std::set<const Cell*> open_cells(const CellList& cells, const std::set<std::string_view>& touched) {
  std::set<const Cell*> opened;
  std::vector<std::string_view> needed(touched.begin(), touched.end());
  const auto open = [&](const Cell& cell) {
    if (opened.insert(&cell).second) needed.append_range(cell.groups);
  };
  for (const CellList::Entry& entry : cells.loaded()) {
    const auto is_touched = [&](const std::string& group) { return touched.contains(group); };
    if (std::ranges::any_of(entry.cell->groups, is_touched) || has_part_of_a_copy(*entry.cell)) open(*entry.cell);
  }
  while (!needed.empty()) {
    const std::optional<uint32_t> object = cells.find(needed.back());
    needed.pop_back();
    if (object) open(*cells.entry_of(*object).cell);
  }
  return opened;
}

/// No id of the draft that was compiled may be that of a kept object. The objects of `joined` have been checked
/// already.
Result<> check_ids(const Content& listed, std::string_view joined, const CellList& kept) {
  const auto check = [&](std::string_view id) -> Result<> {
    return kept.find(id) ? fail(ErrorCode::Invalid, quote(id), " is used twice") : Result<>();
  };
  for (const Item& item : listed.items) DW_TRY(check(item.id));
  for (const auto& [id, place] : listed.places) {
    for (const Template& kind : place->templates) DW_TRY(check(kind.id));
    if (id == joined) continue;
    for (uint32_t object = 0; object < place->object_count(); ++object) DW_TRY(check(place->object(object).id));
  }
  return {};
}

}  // namespace

KeptCells::KeptCells(const Content& valid, std::span<const std::string> touched) {
  DW_ZONE();
  const std::set<std::string_view> ids(touched.begin(), touched.end());
  for (const auto& [id, place] : valid.places) {
    if (place->cells.empty()) continue;
    const std::set<const Cell*> opened = open_cells(place->cells, ids);
    std::vector<std::string>& listed = listed_[id];
    listed.append_range(place->objects | std::views::transform(&Object::id));
    for (const auto& [cell, first_object] : place->cells.loaded()) {
      if (opened.contains(cell.get())) {
        listed.append_range(cell->objects | std::views::transform(&Object::id));
      } else {
        cells_[id].push_back(cell);
      }
    }
  }
}

Result<> KeptCells::rejoin(CompiledWorld& world) const {
  DW_ZONE();
  if (cells_.empty()) return {};
  Content whole = *world.content;
  std::vector<Digest> hashes{whole.hash};
  for (const auto& [id, kept] : cells_) {
    PlaceEntry* entry = find_sorted(whole.places, id);
    if (!entry) return fail(ErrorCode::NotFound, "the place ", quote(id), " is gone");
    std::vector<std::shared_ptr<const Cell>> cells = kept;
    cells.append_range(entry->place->cells.loaded() | std::views::transform(&CellList::Entry::cell));
    entry->place = DW_TRY(with_cells(entry->place, cells));
    DW_TRY(check_ids(*world.content, id, entry->place->cells));
    for (const std::shared_ptr<const Cell>& cell : kept) hashes.push_back(cell->hash);
  }
  size_t objects = 0;
  for (const PlaceEntry& entry : whole.places) objects += entry.place->object_count();
  if (objects > kMaxObjects) return fail(ErrorCode::Limit, "a world holds at most ", kMaxObjects, " objects");
  whole.hash = hash_of_memory(hashes);
  world.content = std::make_shared<const Content>(std::move(whole));
  return {};
}

}  // namespace dw::editor
