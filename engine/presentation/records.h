#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "animation/graph/playback.h"
#include "core/error.h"
#include "core/ids.h"
#include "core/limits.h"
#include "core/math.h"
#include "core/time.h"

namespace dw {

/// Counts the scenes that a client has staged. A record belongs to exactly one.
using Generation = uint64_t;

/// The most that presentation keeps track of at once.
inline constexpr size_t kMaxActors = 2048;

/// Issued by the room, never by a client.
struct MotionStamp {
  /// New for each admitted connection.
  uint64_t stream = 0;
  uint64_t sequence = 0;
  /// The room's simulation time.
  Millis time = 0;
};

struct Locomotion {
  /// Horizontal, in m/s, without what a platform adds.
  float speed = 0;
  bool grounded = true;
  /// Radians to the left of ahead that it goes in.
  float direction = 0;
  bool is_climbing = false;
  bool is_sitting = false;
};

struct ActorPose {
  /// The capsule's centre: in the place, or in the frame of `platform` when that is not zero.
  Float3 position{0, 0, 0};
  BodyKey platform{};
  float yaw = 0;
  /// When absent, the gait comes from displacement.
  std::optional<Locomotion> locomotion;
  /// As Traveler's.
  CueKey cue{};
  Tick cue_began = 0;
};

struct ActorMotion {
  PlayerId id{};
  MotionStamp stamp;
  ActorPose pose;
};

struct ActorProfile {
  std::string name;
  uint8_t coat = 0;
  /// Attachment ids. Absent means none.
  std::optional<std::vector<std::string>> attachments;
  /// Empty for the world's `traveler`.
  std::string avatar{};
};

struct Actor {
  ActorMotion motion;
  ActorProfile profile;
};

/// Replaces everything. The first record of a generation.
struct Baseline {
  std::vector<Actor> actors;
  /// Ids of pickups that are not drawn, such as one that someone holds.
  std::vector<std::string> hidden_objects;
};

struct Delta {
  /// New or changed. One whose stamp is not newer changes its profile alone.
  std::vector<Actor> actors;
  std::vector<PlayerId> removed;
  /// Replaces the list when present.
  std::optional<std::vector<std::string>> hidden_objects;
};

/// Moves actors that are already known, and keeps their profiles.
struct Motion {
  std::vector<ActorMotion> actors;
};

/// What a client tells presentation about the other travelers in its place.
struct Record {
  Generation generation = 0;
  std::variant<Baseline, Delta, Motion> body;
};

/// What an editor makes believe of a traveler that walks on the spot.
struct Rehearsed {
  Facts facts = 0;
  std::string stance;
};

/// The player's own traveler at the instant of a frame: predicted and already smoothed, so it is shown without delay.
struct OwnTraveler {
  ActorPose pose;
  ActorProfile profile;
  /// The place is drawn at `tick + blend`.
  Tick tick = 0;
  float blend = 0;
  PlayerId id{};
  std::optional<Rehearsed> rehearsal{};
};

/// A quantized half turn may decode to a hair over π.
inline constexpr float kMaxActorYaw = kPi + 1e-5F;
/// Whole milliseconds are exact up to here.
inline constexpr Millis kMaxStampTime = 0x1p53;
inline constexpr size_t kMaxHiddenObjects = kMaxItems;

bool is_actor_position(const Float3& position);

/// Checks all that can be checked without knowing the records before it.
Result<> validate_record(const Record& record);

}  // namespace dw
