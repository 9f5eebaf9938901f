#pragma once

#include "components/rules/conditions.h"
#include "core/error.h"
#include "core/math.h"

namespace dw {

// Each kind is declared in effects.cpp, and carried out in simulation/rules.
namespace effect {

enum class Setting : uint8_t { Off, On, Toggle };

struct SetFlag {
  std::string flag;
  Setting to = Setting::On;
  static Type<SetFlag> type();
};

struct WorkDoor {
  std::string door;
  Setting to = Setting::On;
  static Type<WorkDoor> type();
};

struct RunPlatform {
  std::string platform;
  Setting to = Setting::On;
  static Type<RunPlatform> type();
};

struct Give {
  std::string item;
  uint32_t count = 1;
  static Type<Give> type();
};

struct Consume {
  std::string item;
  uint32_t count = 1;
  static Type<Consume> type();
};

struct Restore {
  std::string item;
  static Type<Restore> type();
};

struct Spawn {
  std::string source;
  Float3 position{0, 0, 0};
  /// Radians.
  float yaw = 0;
  static Type<Spawn> type();
};

struct Despawn {
  std::string source;
  static Type<Despawn> type();
};

struct Say {
  std::string text;
  bool everyone = false;
  bool hint = false;
  static Type<Say> type();
};

struct PlaySound {
  std::string sound;
  static Type<PlaySound> type();
};

struct Burst {
  /// Its keys, as JSON, which is how a client is told.
  std::string style;
  /// By default, where the traveler is.
  std::optional<Float3> position;
  static Type<Burst> type();
};

using Any = std::variant<SetFlag, WorkDoor, RunPlatform, Give, Consume, Restore, Spawn, Despawn, Say, PlaySound, Burst>;

}  // namespace effect

struct Effect {
  effect::Any change;
  uint32_t delay_ticks = 0;
  std::vector<Condition> conditions;
  /// Of a delayed one: its JSON. It is stored as that while it waits, so no change to these structs changes a save.
  std::string source;
};

Type<std::vector<Effect>> effects_type();
Result<Effect> read_effect(std::string_view source);

}  // namespace dw
