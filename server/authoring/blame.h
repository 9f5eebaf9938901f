#pragma once

#include "merge/changes.h"
#include "merge/merge.h"
#include "storage/stores.h"

namespace dw {

/// How far back a search goes.
inline constexpr size_t kMaxBlamedSaves = 200;
inline constexpr size_t kMaxBlamedBytes = size_t{16} << 20;

/// For each, the last save up to `revision` that changed it, or nothing if none was found.
using Blame = std::vector<std::optional<DraftStamp>>;

/// Of their side of each clash, where theirs is that revision.
Blame blame(const Stores& stores, uint64_t revision, std::span<const Clash> clashes);
/// Of changes that the revision has.
Blame blame(const Stores& stores, uint64_t revision, std::span<const Change> changes);

}  // namespace dw
