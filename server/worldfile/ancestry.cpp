#include "worldfile/ancestry.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "merge/changes.h"
#include "merge/value_merge.h"

namespace dw {
namespace {

/// One key of one entity. "id" stands for the entity's being there.
struct Cell {
  EntityId entity;
  std::string key;

  const json::value* in(const Outline& world) const { return value_at(world.find(entity), {key}); }
};

/// An entity's "id" comes before its other keys.
std::vector<Cell> cells_changed(const Outline& before, const Outline& after) {
  std::vector<Cell> cells;
  for (const Change& change : list_changes(before, after)) {
    if (change.kind != Change::Kind::Updated) cells.push_back({change.entity, "id"});
    for (const std::string& key : change.keys) cells.push_back({change.entity, key});
    if (change.kind != Change::Kind::Created) continue;
    for (const auto& field : after.entities.at(change.entity).get_object()) {
      if (field.key() != "id" && field.key() != kPlaceKey) cells.push_back({change.entity, field.key()});
    }
  }
  return cells;
}

/// How a file stands to someone else's, over the cells in which that has something new to it.
struct Likeness {
  /// It has the new value. Two people may well choose one id, or delete one thing, so neither counts.
  size_t shared = 0;
  /// It has its base's.
  size_t missing = 0;
  /// It has a third.
  size_t edited = 0;

  /// To take it for that file's child then takes nothing out of the draft.
  bool is_child() const { return missing == 0 && shared > edited; }
  bool is_more_like_child() const { return shared > 0 && shared >= missing; }
};

Likeness compare(const Outline& file, const Outline& base, const Outline& other, std::span<const Cell> cells) {
  Likeness likeness;
  for (const Cell& cell : cells) {
    const json::value* value = cell.in(other);
    if (is_same(cell.in(file), value)) {
      likeness.shared += cell.key != "id" && value ? 1 : 0;
    } else if (!is_same(cell.in(file), cell.in(base))) {
      ++likeness.edited;
    } else if (cell.key != "id" || !value) {
      // A new entity weighs as much when it is missing as when it is shared: by its other keys.
      ++likeness.missing;
    }
  }
  return likeness;
}

void copy_cell(const Cell& cell, const Outline& from, Outline& to) {
  const json::value* source = from.find(cell.entity);
  const auto found = to.entities.find(cell.entity);
  const bool is_listed = cell.entity.kind != EntityKind::World && (cell.key == "id" || cell.key == kPlaceKey);
  if (is_listed && found != to.entities.end())
    std::erase(to.lists[list_of(cell.entity.kind, found->second)], cell.entity.id);
  if (!source) {
    to.entities.erase(cell.entity);
  } else if (found != to.entities.end() || cell.key == "id") {
    json::value& fields = to.entities.try_emplace(cell.entity, json::object()).first->second;
    for (const std::string& key : is_listed ? KeyPath{"id", std::string(kPlaceKey)} : KeyPath{cell.key}) {
      fields.get_object().erase(key);
      if (const json::value* value = value_at(source, {key})) fields.get_object()[key] = *value;
    }
    if (is_listed) to.lists[list_of(cell.entity.kind, fields)].push_back(cell.entity.id);
  }
}

class Tracer {
 public:
  Tracer(const Stores& stores, const SentFile& sent, Errand errand) : stores_(stores), sent_(sent), errand_(errand) {}

  Result<Ancestor> trace() {
    std::optional<FileEvent> pull;
    for (const std::string& id : sent_.marks) {
      std::optional<FileEvent> marked = DW_TRY(stores_.file_history.find_pull(id));
      if (marked && (!pull || marked->number > pull->number)) pull = std::move(marked);
    }
    is_marked_ = pull.has_value();
    if (!pull || !DW_TRY(has_lost(*pull))) return trace_from(pull);
    Ancestor ancestor = DW_TRY(trace_from(DW_TRY(stores_.file_history.find_pull(pull->earlier_pull))));
    ancestor.has_lost_pull = true;
    return ancestor;
  }

 private:
  Result<const Outline*> file() {
    if (!file_) file_ = DW_TRY(outline_text(sent_.document.text));
    return &*file_;
  }

  Result<Outline> read(const Digest& hash) const { return outline_text(DW_TRY(stores_.saved.read(hash))); }

  FileLine line_after(const std::optional<FileEvent>& pull) const {
    return {pull ? std::string_view(pull->pull) : "", sent_.keeper, errand_ == Errand::Pull};
  }

  size_t most_compared() const {
    return std::clamp<size_t>(kMaxComparedBytes / (2 * sent_.document.text.size()), 1, kMaxComparedFiles);
  }

  /// The documents that the file has been, newest first, down to that of its pull.
  Result<std::vector<Digest>> versions_since(const std::optional<FileEvent>& pull) const {
    std::vector<Digest> versions;
    for (const FileEvent& own : DW_TRY(stores_.file_history.within(line_after(pull), most_compared()))) {
      if (!std::ranges::contains(versions, own.document)) versions.push_back(own.document);
    }
    versions.push_back(pull ? pull->document : DW_TRY(stores_.file_history.first_file()));
    return versions;
  }

  /// One entity that is as before the pull may have been deleted or changed back. Several, and no trace of the rest,
  /// are an earlier version of the file.
  Result<bool> has_lost(const FileEvent& pull) {
    if (pull.base == pull.document) return false;
    const Outline before = DW_TRY(read(pull.base));
    const Outline& now = *DW_TRY(file());
    const std::vector<Cell> cells = cells_changed(before, DW_TRY(read(pull.document)));
    const auto is_as_before = [&](const Outline& world, const Cell& cell) {
      return is_same(cell.in(world), cell.in(before));
    };
    if (!std::ranges::all_of(cells, [&](const Cell& cell) { return is_as_before(now, cell); })) return false;

    const Outline last = DW_TRY(read(DW_TRY(versions_since(pull)).front()));
    std::set<EntityId> undone;
    for (const Cell& cell : cells) {
      if (!is_as_before(last, cell)) undone.insert(cell.entity);
    }
    return undone.size() > 1;
  }

  /// What the files that follow from this pull began as.
  Result<const Outline*> origin_of(const std::string& id) {
    if (!origins_.contains(id)) {
      const std::optional<FileEvent> pull = DW_TRY(stores_.file_history.find_pull(id));
      origins_[id] = read(pull ? pull->document : DW_TRY(stores_.file_history.first_file())).value_or(Outline());
    }
    return &origins_[id];
  }

  Result<Ancestor> trace_from(const std::optional<FileEvent>& pull) {
    const std::vector<Digest> versions = DW_TRY(versions_since(pull));
    Ancestor ancestor{DW_TRY(stores_.saved.read(versions.front())), pull ? pull->pull : ""};
    const std::vector<FileEvent> others =
        DW_TRY(stores_.file_history.outside(line_after(pull), pull ? pull->number : 0, most_compared()));
    if (others.empty() || ancestor.document == sent_.document.text) return ancestor;

    const Outline& now = *DW_TRY(file());
    Outline base = DW_TRY(outline_text(ancestor.document));
    std::vector<Outline> earlier;
    earlier.reserve(versions.size());
    for (const Digest& version : versions) earlier.push_back(read(version).value_or(Outline()));
    for (const FileEvent& event : others | std::views::reverse) {
      const Result<Outline> other = read(event.document);
      // Another's damaged file must not stop this one.
      if (!other) continue;
      // News is only what the other's keeper changed, and not a value that this file has had and could go back to.
      const Outline* origin = event.is_pull ? &base : DW_TRY(origin_of(event.pull));
      std::vector<Cell> cells = cells_changed(base, *other);
      std::erase_if(cells, [&](const Cell& cell) {
        const auto has_it = [&](const Outline& world) { return is_same(cell.in(world), cell.in(*other)); };
        return has_it(base) || has_it(*origin) || std::ranges::any_of(earlier, has_it);
      });

      const Likeness likeness = compare(now, base, *other, cells);
      // A mark that was left behind, by a copy or a commit of the file alone, is made up for by what the file shows.
      if (event.is_pull && !is_marked_ && likeness.is_more_like_child()) return trace_from(event);
      for (const Cell& cell : cells) {
        if (likeness.is_child() || is_same(cell.in(now), cell.in(*other))) copy_cell(cell, *other, base);
      }
    }
    ancestor.document = canonical_json(base.assemble());
    return ancestor;
  }

  const Stores& stores_;
  const SentFile& sent_;
  Errand errand_;
  std::optional<Outline> file_;
  std::map<std::string, Outline> origins_;
  bool is_marked_ = false;
};

}  // namespace

Result<Ancestor> find_ancestor(const Stores& stores, const SentFile& file, Errand errand) {
  return within("what the file is based on cannot be told", Tracer(stores, file, errand).trace());
}

}  // namespace dw
