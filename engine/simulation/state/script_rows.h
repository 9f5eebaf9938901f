#pragma once

#include <optional>
#include <string>
#include <vector>

#include "components/rules/controls.h"
#include "content/program.h"
#include "simulation/state/row_key.h"

namespace dw {

// The rows that scripts keep, and those by which they change the world. rows.h has the rules for all rows.

/// The room's, an object's or a player's, by its key.
struct ScriptValue {
  static constexpr Readers kReaders = Readers::Nobody;
  std::string json;

  bool operator==(const ScriptValue&) const = default;
};

/// An object's, once its `start` has run.
struct Started {
  static constexpr Readers kReaders = Readers::Nobody;
  std::string script;
  /// The highest that its state has been kept under.
  uint32_t version = 1;

  bool operator==(const Started&) const = default;
};

/// The same version, of the room's or a player's state, by the script's id.
struct Versioned {
  static constexpr Readers kReaders = Readers::Nobody;
  uint32_t version = 1;

  bool operator==(const Versioned&) const = default;
};

/// The room's, by the script's id: the code that it last ran.
struct Edition {
  static constexpr Readers kReaders = Readers::Nobody;
  Digest hash;
  bool is_paused = false;

  bool operator==(const Edition&) const = default;
};

/// An object's, by its name.
struct ScriptTimer {
  static constexpr Readers kReaders = Readers::Nobody;
  Tick due = 0;
  /// Zero for one that runs once.
  Tick period = 0;

  bool operator==(const ScriptTimer&) const = default;
  bool is_valid() const { return due < kLastTick && period < kLastTick; }
};

/// The ticks at which a player's page was drawing the place, and the other travelers.
struct Sight {
  Tick place = 0;
  Tick travelers = 0;

  bool operator==(const Sight&) const = default;
};

/// A handler that is yet to run: the room's, under a name that sorts as they will. It is stored only if the commit
/// that made it had no fuel left for it.
struct ScriptCall {
  static constexpr Readers kReaders = Readers::Nobody;
  ScriptHandler handler = ScriptHandler::Start;
  /// Empty for every object that has the handler.
  std::string object{};
  PlayerId player{};
  /// What else the handler is given, as a JSON object.
  std::string event = "{}";
  /// Of one for every object: only those with this script, and only those whose id comes after this.
  std::string script{};
  std::string after{};
  /// How many messages led to it.
  uint32_t depth = 0;
  Sight sight{};

  bool operator==(const ScriptCall&) const = default;
};

/// A player's, from its `join` to the end of its `quit`.
struct Presence {
  static constexpr Readers kReaders = Readers::Nobody;
  /// As Player::visit. Zero once it has left.
  uint64_t visit = 0;
  std::string name;

  bool operator==(const Presence&) const = default;
};

/// Of a player and a trigger, while its `leave` is owed.
struct Inside {
  static constexpr Readers kReaders = Readers::Nobody;

  bool operator==(const Inside&) const = default;
};

/// An object's, or of a player and an object.
struct Showing {
  static constexpr Readers kReaders = Readers::OwnerOrEveryone;
  bool is_shown = true;

  bool operator==(const Showing&) const = default;
};

/// The same. A player's own goes over the object's, member by member.
struct Look {
  static constexpr Readers kReaders = Readers::OwnerOrEveryone;
  std::optional<Color> color{};
  std::optional<std::string> label{};
  /// From 0 to 1.
  std::optional<float> bar{};
  std::optional<std::string> prompt{};
  /// In place of its text's own words, and the id of one of its poster's alternates.
  std::optional<std::string> text{};
  std::optional<std::string> image{};
  /// Of a character: what its graph's transitions can ask about.
  std::optional<std::string> stance{};
  /// Of an NPC: what it last began to play, and when.
  CueKey cue{};
  Tick cue_began = 0;

  bool operator==(const Look&) const = default;
};

/// A player's: what others see on its nameplate.
struct Badge {
  static constexpr Readers kReaders = Readers::Everyone;
  std::string team{};
  Look look{};

  bool operator==(const Badge&) const = default;
};

/// An object's, until it has got there. Steering makes a Course of it.
struct Goal {
  static constexpr Readers kReaders = Readers::Nobody;
  enum class Kind : uint8_t { Slide, Walk, Follow, Stop };
  friend Kind last_of(Kind) { return Kind::Stop; }

  Kind kind = Kind::Stop;
  std::string place{};
  /// No other goal has had it.
  uint64_t serial = 0;
  Float3 position{0, 0, 0};
  /// Of a slide: as Waypoint::turn, and how long it takes.
  std::optional<float> turn{};
  uint32_t ticks = 0;
  /// In m/s.
  float speed = 0;
  /// Whom it follows, to within how many metres, and whether it has been told that it is that near.
  PlayerId player{};
  float within = 0;
  bool has_reached = false;

  bool operator==(const Goal&) const = default;
};

/// A player's.
struct Tuning {
  static constexpr Readers kReaders = Readers::Nobody;
  /// Some keys of the world's `movement`, so that the others follow its revisions.
  std::string json;

  bool operator==(const Tuning&) const = default;
};

/// A player's: who hears them, and whom they hear.
struct Voicing {
  static constexpr Readers kReaders = Readers::Nobody;
  /// Empty for the one that all hear.
  std::string channel{};
  /// Beside that one, and their own.
  std::vector<std::string> hears{};
  bool is_everywhere = false;
  bool is_muted = false;

  bool operator==(const Voicing&) const = default;
};

/// A part of the HUD: the room's or a player's, by its id. A player's dialogue has none.
struct Widget {
  static constexpr Readers kReaders = Readers::OwnerOrEveryone;
  enum class Kind : uint8_t { Text, Counter, Bar, Countdown, Stopwatch, List, Panel, Dialogue };
  friend Kind last_of(Kind) { return Kind::Dialogue; }
  static constexpr std::string_view kKindNames[] = {"text",      "counter", "bar",   "countdown",
                                                    "stopwatch", "list",    "panel", "dialogue"};

  enum class Corner : uint8_t { TopLeft, Top, TopRight, Left, Center, Right, Bottom };
  friend Corner last_of(Corner) { return Corner::Bottom; }
  static constexpr std::string_view kCornerNames[] = {"top-left", "top",   "top-right", "left",
                                                      "center",   "right", "bottom"};

  struct Line {
    std::vector<std::string> cells;

    bool operator==(const Line&) const = default;
  };

  struct Button {
    std::string id;
    std::string text;
    std::string note{};
    bool is_disabled = false;

    bool operator==(const Button&) const = default;
  };

  Kind kind = Kind::Text;
  Corner corner = Corner::TopLeft;
  /// The object that showed it, which hears of its buttons, and what that calls a dialogue.
  std::string owner{};
  std::string topic{};
  /// A caption, a title or a speaker.
  std::string label{};
  std::string text{};
  std::optional<Color> color{};
  /// For a clock, the room's time at which it shows zero, in seconds.
  double value = 0;
  std::optional<double> max{};
  /// When it goes by itself.
  std::optional<Tick> until{};
  std::vector<Line> lines{};
  std::vector<Button> buttons{};
  /// Earlier ones are shown first, and an update keeps its place.
  uint64_t order = 0;

  bool operator==(const Widget&) const = default;
};

/// A player's best: of the leaderboard as though that were an object, by the player's number.
struct Score {
  static constexpr Readers kReaders = Readers::Nobody;
  PlayerId player{};
  std::string name;
  double score = 0;
  /// Of equal scores, the earlier stands higher.
  uint64_t order = 0;

  bool operator==(const Score&) const = default;
};

/// A player's, by the id of a leaderboard that spans the world.
struct Best {
  static constexpr Readers kReaders = Readers::Nobody;
  /// Tells this player's entry from all others, in any room.
  uint64_t tag = 0;
  std::string name;
  double score = 0;
  bool lowest_wins = false;
  bool operator==(const Best&) const = default;
};

}  // namespace dw
