#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "reflect/json.h"

namespace dw {

enum class MergeSide { Mine, Theirs };

/// One value in a common ancestor and in two edits of it. Null stands for absent.
struct Versions {
  const json::value* base = nullptr;
  const json::value* mine = nullptr;
  const json::value* theirs = nullptr;

  const json::value* of(MergeSide side) const { return side == MergeSide::Mine ? mine : theirs; }
};

/// Keys of objects, and ids of the entries of lists.
using KeyPath = std::vector<std::string>;

/// Says which edit to keep where the two cannot be combined.
using SettleClash = std::function<MergeSide(const KeyPath& path, const Versions& versions)>;

bool is_same(const json::value* one, const json::value* other);
std::optional<json::value> copy_of(const json::value* value);
/// Null if there is none.
const json::value* value_at(const json::value* root, const KeyPath& path);

/// A three-way merge. Objects merge by key; `flags`, and lists whose entries have ids, merge by entry; anything else is
/// one value. Two different things that were made under one id clash whole, since mixing them would suit neither.
std::optional<json::value> merge_value(const Versions& versions, const SettleClash& settle);

}  // namespace dw
