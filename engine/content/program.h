#pragma once

#include <bitset>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "assets/script_asset.h"
#include "sandbox/machine.h"

namespace dw {

class Field;

/// Calls are stored, so these are only ever added to, at the end.
enum class ScriptHandler : uint8_t {
  Start,
  Revised,
  Join,
  Quit,
  Use,
  Enter,
  Leave,
  Timer,
  Message,
  Action,
  Arrive,
  Button,
  Choice,
  Trade,
  Marker
};
inline ScriptHandler last_of(ScriptHandler) { return ScriptHandler::Marker; }
inline constexpr std::string_view kHandlerNames[] = {"start",  "revised", "join",   "quit",    "use",
                                                     "enter",  "leave",   "timer",  "message", "action",
                                                     "arrive", "button",  "choice", "trade",   "marker"};

/// Of a world's scripts together: their code, what their top levels make, and what one handler adds.
inline constexpr uint32_t kScriptMemoryBytes = 4 << 20;
/// For reading all of a world's scripts and running their top levels.
inline constexpr Fuel kLinkFuel = 100'000'000;
inline constexpr size_t kMaxStateKeys = 256;
/// Of one key's value, as JSON.
inline constexpr size_t kMaxStateBytes = 16 << 10;

/// Each declared key, with its default as JSON.
using Defaults = std::map<std::string, std::string, std::less<>>;

/// One of a world's scripts, as the authority is given it.
struct ScriptModule {
  std::string id;
  std::string path;
  CookedScript cooked;
};

/// All of a world's, as a solo journey downloads them.
struct ScriptBundle {
  std::vector<ScriptModule> modules;
};

/// What a module that exports `script({…})` says of itself.
struct Script {
  std::string id;
  std::string path;
  /// Differs whenever its code does, or that of what it imports.
  Digest edition;
  /// The ids of those modules, at any depth.
  std::vector<std::string> imports;
  uint32_t version = 1;
  bool migrates = false;
  std::bitset<std::size(kHandlerNames)> handlers;
  std::string prompt;
  Defaults props;
  Defaults state;
  Defaults room_state;
  Defaults player_state;

  bool handles(ScriptHandler handler) const { return handlers[std::to_underlying(handler)]; }
  /// Refuses one that is not declared, or is of another type than its default.
  void check_props(const Field& given) const;
};

/// A world's scripts, loaded and ready to be called. Rooms share it, and each runs a copy of its image.
struct Program {
  /// Sorted by id. A module that only others import is not here.
  std::vector<Script> scripts;
  /// Of all scripts together.
  Defaults room_state;
  Defaults player_state;
  MachineImage image;
  /// What it was made from.
  std::vector<ScriptModule> modules;

  /// The id of the script in that file, or else the path itself.
  std::string_view id_at(std::string_view path) const;
};

/// Runs the top level of each module. An error names a file and a line. Only once Instance::is_available().
Result<std::shared_ptr<const Program>> link_program(std::vector<ScriptModule> modules);

}  // namespace dw
