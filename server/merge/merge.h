#pragma once

#include "merge/outline.h"
#include "merge/value_merge.h"

namespace dw {

/// Two edits that cannot both be kept.
struct Clash {
  /// The same in every merge of the same three worlds.
  std::string id;
  /// Under the id that it has in the base, if it is there.
  EntityId entity;
  /// Of an object or a template.
  std::string place;
  /// Empty when it is the whole entity: deleted and edited, or made twice.
  KeyPath path;
  std::optional<json::value> base;
  std::optional<json::value> mine;
  std::optional<json::value> theirs;
  /// If one side has removed it and the other's work names it: the first that does.
  std::optional<EntityId> user;
};

/// The side to keep, by a clash's id.
using Choices = std::map<std::string, MergeSide>;

struct Merged {
  /// It has their side of each clash that is listed. It may be invalid even if there is none.
  json::value world;
  /// Those that no choice settled.
  std::vector<Clash> clashes;
};

/// Combines two edits of one world, entity by entity and then key by key. An entity that one side has renamed takes
/// the other's edits. `preferred` settles each clash that no choice does.
Merged merge_worlds(const Outline& base, const Outline& mine, const Outline& theirs, const Choices& choices = {},
                    std::optional<MergeSide> preferred = {});

}  // namespace dw
