#pragma once

// What authors write a story with. docs/gameplay.md says what each does.

#include <optional>
#include <string>
#include <vector>

#include "core/math.h"

namespace dw {

// Saves hold the values of these enums, so each only ever grows at its end.

struct Condition {
  enum class Kind : uint8_t { Flag, Item, Carried, Door, Spawned };

  Kind kind = Kind::Flag;
  std::string subject;
  bool is = true;

  bool operator==(const Condition&) const = default;
};

struct Effect {
  enum class Kind : uint8_t { Flag, Door, Platform, Give, Consume, Restore, Spawn, Despawn, Say, Sound };
  enum class Setting : uint8_t { Off, On, Toggle };

  Kind kind = Kind::Flag;
  /// An id; or the text to say, or the name of the sound.
  std::string subject;
  /// For a flag, a door or a platform.
  Setting to = Setting::On;
  /// For Spawn. The yaw is in radians.
  Float3 position{0, 0, 0};
  float yaw = 0;
  /// For Say.
  bool everyone = false;
  uint32_t delay_ticks = 0;
  std::vector<Condition> conditions;
  /// For Say: a player who has had these words is not shown them again.
  bool hint = false;

  bool operator==(const Effect&) const = default;
};

struct Dialogue {
  /// May be empty.
  std::string speaker;
  std::vector<std::string> pages;

  bool operator==(const Dialogue&) const = default;
};

/// Metres from the traveler's centre.
inline constexpr float kUsualReach = 2;

struct Interaction {
  /// Empty for an object's own dialogue.
  std::string id;
  std::string prompt;
  float reach = kUsualReach;
  std::vector<Condition> conditions;
  std::vector<Effect> effects;
  std::optional<Dialogue> dialogue;
  bool once = false;
};

}  // namespace dw
