#include "merge/changes.h"

#include <algorithm>

#include "merge/order.h"

namespace dw {
namespace {

using ChangedKeys = std::map<EntityId, std::set<std::string>>;

void note_keys_that_differ(const Outline& one, const Outline& other, ChangedKeys& changed) {
  for (const auto& [entity, fields] : one.entities) {
    const json::value* others = other.find(entity);
    if (!others) continue;
    for (const auto& [key, value] : fields.get_object()) {
      const json::value* counterpart = others->get_object().if_contains(key);
      if (!counterpart || *counterpart != value) changed[entity].emplace(key);
    }
  }
}

/// A list that comes or goes with its entries is no change of its own; a new order is.
void note_orders(const Outline& before, const Outline& after, ChangedKeys& changed) {
  for (const Outline* side : {&before, &after}) {
    for (const auto& [list, ids] : side->lists) {
      std::set<std::string>& keys = changed[list.owner()];
      keys.erase(std::string(list.key()));
      if (is_reordered(before.ids_in(list), after.ids_in(list))) keys.emplace(list.key());
    }
  }
}

}  // namespace

std::vector<Change> list_changes(const Outline& before, const Outline& after) {
  ChangedKeys changed;
  note_keys_that_differ(before, after, changed);
  note_keys_that_differ(after, before, changed);
  note_orders(before, after, changed);

  std::vector<Change> changes;
  for (const auto& [entity, fields] : before.entities) {
    if (!after.find(entity)) changes.push_back({entity, list_of(entity.kind, fields).place, Change::Kind::Removed, {}});
  }
  for (const auto& [entity, fields] : after.entities) {
    const std::string place = list_of(entity.kind, fields).place;
    if (!before.find(entity)) {
      changes.push_back({entity, place, Change::Kind::Created, {}});
    } else if (const auto keys = changed.find(entity); keys != changed.end() && !keys->second.empty()) {
      changes.push_back({entity, place, Change::Kind::Updated, {keys->second.begin(), keys->second.end()}});
    }
  }
  std::ranges::sort(changes, {}, &Change::entity);
  return changes;
}

}  // namespace dw
