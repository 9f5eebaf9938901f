#include "merge/merge.h"

#include <algorithm>
#include <ranges>

#include "merge/dangling.h"
#include "merge/order.h"
#include "merge/renames.h"

namespace dw {
namespace {

std::optional<json::value> whole(const Outline& outline, const EntityId& entity) {
  return outline.find(entity) ? std::optional(outline.assemble(entity)) : std::nullopt;
}

class WorldMerger {
 public:
  WorldMerger(const Outline& base, const Outline& mine, const Outline& theirs, const Choices& choices,
              std::optional<MergeSide> preferred)
      : base_(base), mine_(mine), theirs_(theirs), choices_(choices), preferred_(preferred) {}

  Merged merge() {
    for (const std::string& id : base_.ids_in({EntityKind::Place, ""})) {
      const EntityId place{EntityKind::Place, id};
      if (!mine_.find(place) && theirs_.find(place)) settle_deleted_place(place, MergeSide::Mine);
      if (mine_.find(place) && !theirs_.find(place)) settle_deleted_place(place, MergeSide::Theirs);
    }
    for (const EntityId& entity : mine_.entities | std::views::keys) merge_entity(entity);
    for (const EntityId& entity : theirs_.entities | std::views::keys) {
      if (!mine_.find(entity)) merge_entity(entity);
    }
    mend_dangling(merged_, mine_, theirs_, [&](const Dangling& dangling) { return settle_dangling(dangling); });
    fill_lists();
    if (const Renames renames = own_ids(merged_); !renames.empty()) merged_ = refiled(merged_, renames);
    return {merged_.assemble(), std::move(clashes_)};
  }

 private:
  /// Deleting a place clashes once with all of the other side's work in it, and the choice holds for all of it.
  void settle_deleted_place(const EntityId& place, MergeSide deleter) {
    const Outline& without = deleter == MergeSide::Mine ? mine_ : theirs_;
    const Outline& with = deleter == MergeSide::Mine ? theirs_ : mine_;
    // What the deleter moved out first lives on, and merges as usual.
    std::vector<EntityId> at_stake = with.contents_of(place.id);
    std::erase_if(at_stake, [&](const EntityId& entity) {
      const json::value* former = base_.find(entity);
      return former && without.find(entity) && list_of(entity.kind, *former).place == place.id;
    });
    at_stake.push_back(place);
    const auto is_untouched = [&](const EntityId& entity) { return is_same(base_.find(entity), with.find(entity)); };
    if (std::ranges::all_of(at_stake, is_untouched)) return;

    const MergeSide kept = settle_whole(place);
    for (const EntityId& entity : at_stake) {
      // What was brought in from another place still takes the deleter's edits, if this place stays.
      if (kept == deleter || !without.find(entity)) settled_[entity] = kept;
    }
  }

  void merge_entity(const EntityId& entity) {
    const Versions versions{base_.find(entity), mine_.find(entity), theirs_.find(entity)};
    if (const auto settled = settled_.find(entity); settled != settled_.end()) {
      if (const json::value* kept = versions.of(settled->second)) merged_.entities.emplace(entity, *kept);
      return;
    }
    std::optional<json::value> fields = merge_value(versions, [&](const KeyPath& path, const Versions& values) {
      if (path.empty()) return settle_whole(entity);
      return settle({.entity = entity,
                     .path = path,
                     .base = copy_of(values.base),
                     .mine = copy_of(values.mine),
                     .theirs = copy_of(values.theirs)});
    });
    if (fields) merged_.entities.emplace(entity, *std::move(fields));
  }

  MergeSide settle_whole(const EntityId& entity, std::optional<EntityId> user = {}) {
    return settle({.entity = entity,
                   .base = whole(base_, entity),
                   .mine = whole(mine_, entity),
                   .theirs = whole(theirs_, entity),
                   .user = std::move(user)});
  }

  MergeSide settle_dangling(const Dangling& dangling) {
    const auto& [entity, path, keeper, user] = dangling;
    if (path.empty()) return settle_whole(entity, user);
    const auto in = [&](const Outline& side) { return copy_of(value_at(side.find(entity), path)); };
    return settle(
        {.entity = entity, .path = path, .base = in(base_), .mine = in(mine_), .theirs = in(theirs_), .user = user});
  }

  MergeSide settle(Clash clash) {
    const auto& [kind, id] = clash.entity;
    clash.id = canonical_json(json::array{name_of(kind), id, json::array(clash.path.begin(), clash.path.end())});
    if (const auto chosen = choices_.find(clash.id); chosen != choices_.end()) return chosen->second;
    if (preferred_) return *preferred_;
    // What clashes for itself may also be named by something.
    if (clash.user && std::ranges::contains(clashes_, clash.id, &Clash::id)) return MergeSide::Theirs;
    clash.place = list_of(kind, either(clash.entity)).place;
    clashes_.push_back(std::move(clash));
    return MergeSide::Theirs;
  }

  const json::value& either(const EntityId& entity) const {
    return theirs_.find(entity) ? *theirs_.find(entity) : mine_.entities.at(entity);
  }

  void fill_lists() {
    std::map<ListId, std::set<std::string>> members;
    for (const auto& [entity, fields] : merged_.entities) {
      if (entity.kind != EntityKind::World) members[list_of(entity.kind, fields)].insert(entity.id);
    }
    // Choices can keep an object and delete its place. The place then stays, so that nothing chosen is lost.
    for (const ListId& list : members | std::views::keys) {
      const EntityId owner = list.owner();
      if (merged_.find(owner)) continue;
      merged_.entities.emplace(owner, either(owner));
      members[{EntityKind::Place, ""}].insert(owner.id);
    }
    for (auto& [list, ids] : members) {
      merged_.lists[list] = merge_order(base_.ids_in(list), mine_.ids_in(list), theirs_.ids_in(list), std::move(ids));
    }
  }

  const Outline& base_;
  const Outline& mine_;
  const Outline& theirs_;
  const Choices& choices_;
  std::optional<MergeSide> preferred_;

  /// Entities whose fate went with their place's.
  std::map<EntityId, MergeSide> settled_;
  Outline merged_;
  std::vector<Clash> clashes_;
};

}  // namespace

Merged merge_worlds(const Outline& base, const Outline& mine, const Outline& theirs, const Choices& choices,
                    std::optional<MergeSide> preferred) {
  const Renames my_renames = find_renames(base, mine, theirs);
  const Renames their_renames = find_renames(base, theirs, mine);
  if (my_renames.empty() && their_renames.empty()) return WorldMerger(base, mine, theirs, choices, preferred).merge();
  return WorldMerger(base, refiled(mine, my_renames), refiled(theirs, their_renames), choices, preferred).merge();
}

}  // namespace dw
