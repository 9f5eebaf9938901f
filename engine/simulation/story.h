#pragma once

#include "simulation/belongings.h"

namespace dw {

/// The latest are kept, so a reader whose cursor is further behind misses some.
inline constexpr size_t kMaxEvents = 32;

/// A flag, an open door, a running platform, or a `once` that is spent.
struct Switch {
  std::string id;
  bool on = false;
  EntityRevision revision = 0;

  bool operator==(const Switch&) const = default;
};

/// A pose as it is stored and sent.
struct Placement {
  Float3 position{0, 0, 0};
  /// A unit quaternion: x, y, z, w.
  std::array<float, 4> rotation{0, 0, 0, 1};
  /// The moving body whose frame it is in; zero for the place's.
  BodyKey support{};

  bool operator==(const Placement&) const = default;

  static Placement of(const Pose& pose, BodyKey support = {});
  Pose pose() const { return {Vec3(position), Quat(rotation[0], rotation[1], rotation[2], rotation[3])}; }
};

struct Spawned {
  /// The template's id, a tab, and a number that the room never uses again. No authored id has a tab.
  std::string id;
  std::string source;
  Float3 position{0, 0, 0};
  float yaw = 0;
  /// When it appeared, which is when its route begins.
  Tick tick = 0;
  EntityRevision revision = 0;

  bool operator==(const Spawned&) const = default;
};

/// The last thing that anyone did to a prop.
struct Handling {
  std::string id;
  std::string place;
  /// Zero once it is let go, from `from` with `velocity`.
  PlayerId holder{};
  Placement from;
  Float3 velocity{0, 0, 0};
  EntityRevision revision = 0;

  bool operator==(const Handling&) const = default;
};

struct Conversation {
  PlayerId id{};
  std::string npc;
  /// Metres from the NPC at which it ends.
  float range = 0;

  bool operator==(const Conversation&) const = default;
};

/// Who set an effect off, and where.
struct Cause {
  PlayerId player{};
  std::string place;
  Float3 position{0, 0, 0};

  bool operator==(const Cause&) const = default;
};

struct Scheduled {
  Tick due = 0;
  /// Effect::source.
  std::string effect;
  Cause cause;

  bool operator==(const Scheduled&) const = default;
};

/// Something to show or play once.
struct Event {
  /// Saves hold these values.
  enum class Kind : uint8_t {
    Said,
    SaidToAll,
    Sounded,
    Taken,
    Given,
    Opened,
    Closed,
    Spawned,
    Lifted,
    Released,
    Hinted,
    HintedToAll
  };

  /// Rises by one with each event of the room. A reader's cursor is the last number that it has seen.
  uint64_t number = 0;
  Kind kind = Kind::Said;
  /// The text, the sound's name, or the id of what it happened to.
  std::string subject;
  Cause cause;

  bool operator==(const Event&) const = default;
};

/// An item that left its owner's satchel while the owner was away, and that the owner has yet to hear of.
struct Forfeit {
  PlayerId player{};
  std::string item;
  /// As ItemState::given_in.
  std::string given_in;

  bool operator==(const Forfeit&) const = default;
};

/// All that players have made happen. A room changes it on a copy, which nobody sees until it is stored.
struct Story {
  Belongings belongings;
  /// Each store is sorted by id, and holds only what has ever changed.
  std::vector<Switch> flags;
  std::vector<Switch> mechanisms;
  /// By spent_id().
  std::vector<Switch> spent;
  /// Triggers whose `emptied` effects are owed, with the last traveler who came to count.
  struct Occupied {
    std::string id;
    Cause cause;

    bool operator==(const Occupied&) const = default;
  };
  std::vector<Occupied> occupied;
  std::vector<Spawned> spawned;
  std::vector<Handling> props;
  std::vector<Conversation> conversations;
  /// In the order that they will run.
  std::vector<Scheduled> scheduled;
  /// Oldest first.
  std::vector<Event> events;
  /// Oldest first.
  std::vector<Forfeit> forfeits;

  bool operator==(const Story&) const = default;

  EntityRevision next_revision() { return ++belongings.changes; }
  bool is_set(std::string_view flag) const;
  /// Whether a door is open, or a platform running.
  bool is_on(const Content& content, std::string_view mechanism) const;
  bool is_spent(std::string_view object, std::string_view interaction = {}) const;
  /// Null when the player's hands are free.
  const Handling* prop_held_by(PlayerId player) const;

  uint64_t last_event() const { return events.empty() ? 0 : events.back().number; }
  std::span<const Event> events_after(uint64_t cursor) const;
  void add_event(Event::Kind kind, std::string subject, Cause cause);
};

/// Names a trigger, or an interaction of an object.
std::string spent_id(std::string_view object, std::string_view interaction = {});

}  // namespace dw
