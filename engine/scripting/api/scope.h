#pragma once

#include <span>

#include "core/random.h"
#include "reflect/field.h"
#include "scripting/limits.h"
#include "scripting/log.h"
#include "scripting/world_boards.h"
#include "simulation/rules/objects.h"
#include "simulation/simulation.h"

namespace dw {

/// For looking at one object or one entry.
inline constexpr int64_t kFuelPerEntry = 10;

/// What a running handler works on.
struct Scope {
  const Content& content;
  Transaction& change;
  Random& random;
  const ScriptLog& log;
  /// Null in a migration, which reaches nothing but state.
  const Simulation* simulation = nullptr;
  /// Both are null in a test.
  const ObjectRef* self = nullptr;
  const ScriptCall* call = nullptr;
  /// How much more script state the room has space for.
  size_t free_bytes = kMaxRoomStateBytes;
  /// Null outside public rooms.
  const WorldBoards* world_boards = nullptr;
  Usage used{};
  size_t log_lines = 0;

  const State& state() const { return change.state(); }

  // Each reads an argument, and gives nothing after a fault.
  std::optional<ObjectRef> object(const Field& id) const;
  std::optional<ObjectRef> changeable_object(const Field& id) const;
  /// One who has joined, and whose `quit` has not ended. Zero for a field that is absent.
  PlayerId player(const Field& id) const;
  /// One who is in the world.
  const Player* present_player(const Field& id) const;
  const LivePlace* place(const Field& id) const;
  /// Among the rig's. Nothing, with no fault, if the player does not carry that item.
  std::optional<size_t> carried_attachment(const Player& player, const Field& item) const;
  /// The tick at which a player's cue is judged: in its `marker` handler, that marker's.
  Tick cue_tick(const Player& player) const;

  /// Counts toward one of the handler's limits, and says whether all is well so far.
  bool use(const Field& request, size_t Usage::* member, std::string_view what);
};

/// One thing that a script can ask for. It reads all of its arguments before it writes, since the script may catch a
/// refusal, and gives JSON or nothing.
struct ScriptOperation {
  std::string_view name;
  std::string (*run)(Scope& scope, const Field& request);
};

// Each is in the file of its name. guest/api.ts is their caller.
std::span<const ScriptOperation> state_operations();
std::span<const ScriptOperation> object_operations();
std::span<const ScriptOperation> player_operations();
std::span<const ScriptOperation> acting_operations();
std::span<const ScriptOperation> room_operations();
std::span<const ScriptOperation> hud_operations();
std::span<const ScriptOperation> leaderboard_operations();
std::span<const ScriptOperation> query_operations();

/// The requests that nearly every handler makes: `props`, `get` and `keep`. They are lines, since writing JSON would
/// take a guest longer than all else that it does.
Result<std::string> answer_lines(Scope& scope, std::string_view request);

/// Carries out a guest's request.
Result<std::string> answer(Scope& scope, std::string_view request);

/// An id of any object: that of one which was spawned has a tab.
std::string_view read_object_id(const Field& field);
/// Any finite number.
double read_number(const Field& field);
/// What is not printable is left out, since it may well be a player's own text.
std::string read_text(const Field& field, size_t max_bytes = kMaxNameBytes, bool has_lines = false);
Vec3 read_point(const Field& field);
/// Radians, from degrees.
std::optional<float> read_yaw(const Field& field);
/// Refuses any other keys.
Field read_options(const Field& field, std::initializer_list<std::string_view> keys);
/// Changes the members that it has keys for.
void read_look(const Field& field, Look& look);

/// Without a float's noise.
double to_number(float value);
json::array to_json(Vec3 vector);
std::string describe_pose(const std::string& place, Vec3 position, float yaw, bool is_grounded = true);
inline std::string to_text(bool value) { return value ? "true" : "false"; }

}  // namespace dw
