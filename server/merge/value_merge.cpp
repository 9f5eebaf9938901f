#include "merge/value_merge.h"

#include <map>

#include "merge/order.h"

namespace dw {
namespace {

/// A list whose entries can be told apart.
struct Entries {
  std::vector<std::string> order;
  std::map<std::string, const json::value*> by_id;

  const json::value* find(const std::string& id) const { return by_id.contains(id) ? by_id.at(id) : nullptr; }
};

const json::value* member(const json::value* owner, std::string_view key) {
  return owner && owner->is_object() ? owner->get_object().if_contains(key) : nullptr;
}

/// An absent list is an empty one. With `holds_ids`, each entry is its own id.
std::optional<Entries> read_entries(const json::value* list, bool holds_ids) {
  Entries entries;
  if (!list) return entries;
  if (!list->is_array()) return std::nullopt;
  for (const json::value& entry : list->get_array()) {
    const json::value* id = holds_ids ? &entry : member(&entry, "id");
    if (!id || !id->is_string()) return std::nullopt;
    if (!entries.by_id.emplace(entries.order.emplace_back(id->get_string()), &entry).second) return std::nullopt;
  }
  return entries;
}

class ValueMerger {
 public:
  explicit ValueMerger(const SettleClash& settle) : settle_(settle) {}

  std::optional<json::value> merge(const Versions& versions) {
    const auto& [base, mine, theirs] = versions;
    if (is_same(base, theirs) || is_same(mine, theirs)) return copy_of(mine);
    if (is_same(base, mine)) return copy_of(theirs);

    if (mine && theirs && mine->is_object() && theirs->is_object()) {
      if (base ? base->is_object() : !member(mine, "id")) return merge_objects(versions);
    }
    const bool holds_ids = path_ == KeyPath{"flags"};
    const std::array lists{read_entries(base, holds_ids), read_entries(mine, holds_ids),
                           read_entries(theirs, holds_ids)};
    if (lists[0] && lists[1] && lists[2]) return merge_lists(*lists[0], *lists[1], *lists[2]);
    return copy_of(versions.of(settle_(path_, versions)));
  }

 private:
  std::optional<json::value> merge_at(const std::string& key, const Versions& versions) {
    path_.push_back(key);
    std::optional<json::value> merged = merge(versions);
    path_.pop_back();
    return merged;
  }

  json::value merge_objects(const Versions& versions) {
    std::set<std::string> keys;
    for (const json::value* side : {versions.mine, versions.theirs}) {
      for (const auto& field : side->get_object()) keys.emplace(field.key());
    }
    json::object merged;
    for (const std::string& key : keys) {
      auto value =
          merge_at(key, {member(versions.base, key), member(versions.mine, key), member(versions.theirs, key)});
      if (value) merged[key] = *std::move(value);
    }
    return merged;
  }

  json::value merge_lists(const Entries& base, const Entries& mine, const Entries& theirs) {
    std::set<std::string> ids(mine.order.begin(), mine.order.end());
    ids.insert(theirs.order.begin(), theirs.order.end());
    json::array merged;
    for (const std::string& id : merge_order(base.order, mine.order, theirs.order, std::move(ids))) {
      if (auto entry = merge_at(id, {base.find(id), mine.find(id), theirs.find(id)}))
        merged.push_back(*std::move(entry));
    }
    return merged;
  }

  const SettleClash& settle_;
  KeyPath path_;
};

}  // namespace

bool is_same(const json::value* one, const json::value* other) { return one && other ? *one == *other : one == other; }

std::optional<json::value> copy_of(const json::value* value) {
  return value ? std::optional<json::value>(std::in_place, *value) : std::nullopt;
}

const json::value* value_at(const json::value* root, const KeyPath& path) {
  for (const std::string& step : path) {
    const std::optional<Entries> entries = read_entries(root, path.front() == "flags");
    root = entries ? entries->find(step) : member(root, step);
  }
  return root;
}

std::optional<json::value> merge_value(const Versions& versions, const SettleClash& settle) {
  return ValueMerger(settle).merge(versions);
}

}  // namespace dw
