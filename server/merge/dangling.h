#pragma once

#include "merge/references.h"
#include "merge/value_merge.h"

namespace dw {

/// Something that one side has removed, and that the other side's work names.
struct Dangling {
  /// The entity, or else the world with the path to a flag or an attachment.
  EntityId entity;
  KeyPath path;
  /// The side that still has it.
  MergeSide keeper = MergeSide::Mine;
  /// The first that names it.
  EntityId user;
};

/// Makes each reference in the merged entities lead somewhere, if it did on its own side. `settle` says which side has
/// its way: the keeper gets the thing back, with all that it needs; otherwise the keeper's work that names it goes.
void mend_dangling(Outline& merged, const Outline& mine, const Outline& theirs,
                   const std::function<MergeSide(const Dangling&)>& settle);

}  // namespace dw
