#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/hash.h"
#include "core/ids.h"
#include "core/math.h"
#include "core/time.h"
#include "protocol/messages.h"

namespace dw {

enum class Phase {
  Connecting,
  Loading,
  Playing,
  Reconnecting,
  /// Trying again will not help.
  Failed,
  /// The server runs another build.
  Outdated,
};

struct SatchelItem {
  std::string id;
  std::string name;
  /// Nothing for an item that cannot be carried.
  std::optional<std::string> equipment_name;
  bool carried = false;
  /// Nothing unless it is stackable.
  std::optional<uint32_t> count{};
  bool tradable = false;

  bool operator==(const SatchelItem&) const = default;
};

/// Another player, as one is chosen for a trade or a whisper.
struct Neighbor {
  PlayerId id{};
  std::string name;

  bool operator==(const Neighbor&) const = default;
};

/// The player's trade, or an invitation to one.
struct ShownTrade {
  struct Line {
    std::string item;
    std::string name;
    uint32_t count = 0;
    bool stackable = false;

    bool operator==(const Line&) const = default;
  };
  struct Side {
    std::vector<Line> lines;
    bool has_confirmed = false;

    bool operator==(const Side&) const = default;
  };

  /// As Trade's.
  uint64_t id = 0;
  uint64_t terms = 0;
  Trade::Stage stage = Trade::Stage::Asking;
  std::string partner_name;
  Side own;
  Side partner;
  /// Something that the player did to it has yet to be answered.
  bool is_waiting = false;

  bool operator==(const ShownTrade&) const = default;
};

/// Why the last refused action was refused.
struct Notice {
  uint32_t count = 0;
  std::string text;

  bool operator==(const Notice&) const = default;
};

struct DialoguePage {
  std::string speaker;
  std::string text;
  /// From 1.
  size_t page = 0;
  size_t pages = 0;

  bool operator==(const DialoguePage&) const = default;
};

/// A part of the HUD, as it is now: a clock's value is what it shows.
struct ShownWidget : Widget {
  std::string id;
  /// The player's own, and not the room's.
  bool is_own = false;

  bool operator==(const ShownWidget&) const = default;
};

/// Something to show or play once.
struct News {
  /// Each line that the player says ends as one's own Chat, or as Unsent.
  enum class Kind { Chat, Told, Sound, Unsent, Hint, Joined, Left };

  Kind kind = Kind::Told;
  /// The words, the sound's or the traveler's name, or why a line was not sent.
  std::string text;
  /// For chat.
  std::string from;
  bool own = false;
  /// For a sound.
  Float3 position{0, 0, 0};
  /// For a line of one's own.
  ChatId line{};
  /// For chat: who said it, and for a whisper, to whom.
  PlayerId speaker{};
  std::optional<Neighbor> to{};
};

/// Someone else who is in the room, or has lately left it.
struct Person {
  PlayerId id{};
  std::string name;
  bool is_present = true;
  /// Nothing unless they are in sight, in the same place.
  std::optional<float> metres{};
};

/// What a page or a bot can know of a client.
struct ClientStatus {
  Phase phase = Phase::Connecting;
  /// Why it failed or is reconnecting.
  std::string reason;
  /// It failed because the room cannot bring the player's journey up to date.
  bool stranded = false;
  /// Of the downloads, from 0 to 1.
  float progress = 0;

  /// The one that it is in, or is joining.
  std::string room;
  std::string title;
  std::string place;
  std::string place_title;
  /// The traveler waits in a portal while the other side loads.
  bool crossing = false;
  /// The traveler waits for the cells around it.
  bool awaits_ground = false;
  /// Some that are in sight have yet to come.
  bool awaits_cells = false;
  /// How many of the place's are loaded.
  uint32_t cells = 0;
  /// Portals and teleports so far, which may be too quick to be seen as `crossing`.
  uint32_t crossings = 0;
  uint64_t revision = 0;
  std::optional<Digest> document;
  bool preparing = false;
  /// Revisions switched to since the first was loaded.
  uint32_t revisions_applied = 0;

  PlayerId player{};
  size_t travelers = 0;
  /// The predicted centre of the capsule.
  Float3 position{0, 0, 0};
  float yaw = 0;
  bool grounded = false;
  /// How many calls of walk_to() have run their course.
  uint32_t walks_ended = 0;
  std::optional<std::string> prompt;
  std::optional<std::string> other_prompt;
  std::optional<DialoguePage> dialogue;
  /// The ids of the place's platforms and doors that stand still so as not to crush someone.
  std::vector<std::string> blocked;
  std::vector<SatchelItem> satchel;
  bool has_trading = false;
  /// The nearest few, by id. None in a world without trading.
  std::vector<Neighbor> neighbors;
  std::optional<ShownTrade> trade;
  /// In the order that they were first shown.
  std::vector<ShownWidget> hud;
  std::vector<GameAction> actions;
  std::vector<Emote> emotes;
  /// The id of the cue that the traveler is in the middle of.
  std::string cue;
  bool is_seated = false;
  /// What the player can choose, the world's `traveler` first. Empty if there is no choice.
  std::vector<AvatarChoice> avatars;
  bool takes_uploads = false;
  /// The one that the room has given the player.
  std::string avatar;
  /// Some that are worn nearby have yet to come.
  bool awaits_avatars = false;
  bool offers_solo = true;
  Notice notice;
  VoiceStanding voice;

  Millis round_trip = 0;
  uint32_t corrections = 0;
  uint64_t bytes_down = 0;
  uint64_t bytes_up = 0;

  bool operator==(const ClientStatus&) const = default;
};

}  // namespace dw
