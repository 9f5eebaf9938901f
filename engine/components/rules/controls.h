#pragma once

#include <string>
#include <vector>

#include "core/time.h"

namespace dw {

template <class Value>
struct Type;

/// How travelers move: in a world, or for one player.
struct Mobility {
  /// In m/s.
  float walk_speed = 3.2F;
  float run_speed = 6;
  /// Metres that the soles rise. More lets players over walls that were built to hold them.
  float jump_height = 1.1F;
  /// In m/s². The Earth's 9.8 makes jumps feel like floating.
  float gravity = 22;
  /// From 0 to 1. Too little, and a standing jump cannot reach the ledge in front of it.
  float air_control = 0.25F;
  /// The player cannot begin a cue, or sit down.
  bool is_stunned = false;

  bool operator==(const Mobility&) const = default;
  bool is_valid() const;

  /// Reading changes only the keys that are there.
  static Type<Mobility> type();
};

/// Something that a player can do anywhere, and that scripts give a meaning.
struct GameAction {
  std::string id;
  std::string name;
  /// As the world names them. Empty for none.
  std::string key;
  std::string button;
  /// The id of what it plays at once. Empty for none.
  std::string cue{};

  bool operator==(const GameAction&) const = default;

  static Type<std::vector<GameAction>> list_type();
};

}  // namespace dw
