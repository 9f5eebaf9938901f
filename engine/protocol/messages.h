#pragma once

// Control messages: the byte MessageKind::Control, then one of these structs. A client's is as reflect/codec.h writes
// it, which any build can read. A room's, which may go to thousands, is as reflect/compact.h does.

#include <variant>

#include "protocol/wire.h"
#include "simulation/rules/intent.h"
#include "simulation/saves/journey.h"

namespace dw {

/// A traveler's short name on the wire while it is connected. Slots are reused.
using Slot = uint16_t;

inline constexpr size_t kMaxPlayerNameCharacters = 24;
inline constexpr size_t kMaxChatCharacters = 280;
/// A client's own words go into a creator's terminal and page.
inline constexpr size_t kMaxRefusalBytes = 400;
/// So that each stays within kMaxRoomMessageBytes.
inline constexpr size_t kRowsPerMessage = 2048;

/// From 1 to kMaxPlayerNameCharacters printable characters.
bool is_player_name(std::string_view name);
/// From 1 to kMaxChatCharacters printable characters.
bool is_chat_text(std::string_view text);

/// The first message of a connection. Its first two members never change, so that a page of any build is understood.
struct Hello {
  uint16_t protocol = kProtocolVersion;
  std::string build;
  std::string token;
  /// Empty keeps the name that the player had.
  std::string name;
  uint8_t coat = 0;
  /// One of the world's, or the player's own upload. Empty for its `traveler`.
  std::string avatar{};

  bool is_valid() const { return avatar.size() <= kMaxIdBytes; }
};

/// Answers Load: the client now runs this content. Its inputs and intents count from here on.
struct Loaded {
  uint64_t epoch = 0;
  Digest content;
  /// On the client's clock; Welcome echoes it.
  Millis sent = 0;
  /// Echoes the Load.
  uint32_t crossing = 0;
};

/// Answers Prepare.
struct Prepared {
  uint64_t operation = 0;
  /// Why the client cannot run the revision; nothing when it is ready.
  std::optional<std::string> refusal;
};

struct Intent {
  IntentId id{};
  uint64_t epoch = 0;
  RowRevision expected_revision = 0;
  Action action;
};

struct Ping {
  Millis sent = 0;
};

struct Visibility {
  bool hidden = false;
};

/// A snapshot was missed, so later deltas are useless.
struct KeyframeRequest {};

/// Chosen by a line's sender.
enum class ChatId : uint32_t {};

/// Answered by its own ChatLine, or by ChatRefused.
struct Chat {
  std::string text;
  ChatId id{};
  /// For a whisper.
  PlayerId to{};
};

/// Nothing that a player says is forwarded unless this is on. It is off at first.
struct MicrophoneSwitch {
  bool is_on = false;
};

using ClientMessage =
    std::variant<Hello, Loaded, Prepared, Intent, Ping, Visibility, KeyframeRequest, Chat, MicrophoneSwitch>;

/// A revision, and the one place of it that this client needs.
struct ContentOffer {
  uint64_t revision = 0;
  Digest document;
  Digest content;
  std::string place;

  bool operator==(const ContentOffer&) const = default;
};

/// This is the room's durable head: run it, and answer Loaded. It follows Hello, announces each live revision, and
/// takes a traveler through a portal.
struct Load {
  uint64_t epoch = 0;
  ContentOffer offer;
  /// The traveler will be put somewhere, so a Welcome follows the answer.
  bool arrival = false;
  /// Counts this connection's portals, which tells two offers of one epoch apart.
  uint32_t crossing = 0;
  /// Of the place offered.
  Movement movement{};
  /// About where an arrival is, unless at the spawn, so that the client loads the ground there first.
  std::optional<Float3> arrival_point{};
};

struct Pong {
  Millis sent = 0;
  /// The room's simulation time when the Ping arrived.
  Millis room_time = 0;
  /// How long it has waited for a snapshot, which is no part of the round trip.
  uint8_t held_ms = 0;

  bool is_valid() const { return std::abs(sent) < 0x1p53 && room_time >= 0 && room_time < 0x1p53; }
};

/// The traveler has arrived in the place that was offered.
struct Welcome {
  PlayerId player{};
  Traveler traveler;
  Pong clock;
  bool props_tumble = false;
  /// Of that place.
  Movement movement{};

  bool is_valid() const { return traveler.tick < kLastTick; }
};

struct RosterEntry {
  Slot slot = 0;
  PlayerId player{};
  /// The motion stream of this connection.
  uint64_t stream = 0;
  std::string name;
  uint8_t coat = 0;
  std::string avatar{};

  bool is_valid() const { return player != PlayerId{} && stream != 0 && is_player_name(name); }
};

/// Who is in the room. Departures apply before arrivals.
struct Roster {
  /// Replaces the whole list.
  bool complete = false;
  std::vector<Slot> left;
  std::vector<RosterEntry> joined;
  /// Those whose uploaded avatars have been taken away.
  std::vector<Slot> unmasked{};
};

/// Rows that the client may see: those that a commit has changed, or before its first Welcome, a page of them all.
struct Rows {
  std::vector<Row> rows{};
  /// The client starts from nothing. What follows takes effect with the Welcome.
  bool is_first_page = false;
  /// Another page follows once the client has said Loaded again, so a slow line is never flooded.
  bool more = false;
};

/// The tracks that have changed anywhere, the courses that have in the client's place, or props that have come to lie
/// there.
struct Moved {
  Movement movement;
};

struct ChatLine {
  /// Zero for the room's own word to this client.
  PlayerId player{};
  std::string text;
  ChatId id{};
  /// For a whisper.
  PlayerId to{};

  bool is_valid() const { return is_chat_text(text); }
};

struct ChatRefused {
  ChatId id{};
  std::string reason;
};

/// Who hears a player.
enum class VoiceReach : uint8_t {
  /// The world or the room has no voice.
  Off,
  /// By a moderator.
  Muted,
  /// By a zone or a script.
  Silenced,
  Near,
  /// Those in the same private zone.
  Private,
  /// The whole place.
  Stage,
  /// The whole room.
  Everywhere,
};
inline VoiceReach last_of(VoiceReach) { return VoiceReach::Everywhere; }

/// A player's part in the room's voice, whenever that changes.
struct VoiceStanding {
  /// Zones and scripts show in it only while the player's microphone is on.
  VoiceReach reach = VoiceReach::Off;
  /// A script has narrowed that to some of them.
  bool has_channel = false;
  /// For the voice socket. There is none until someone in the room has turned a microphone on.
  std::optional<Digest> ticket{};

  bool operator==(const VoiceStanding&) const = default;
};

struct Receipt {
  enum class Outcome : uint8_t {
    /// It took effect, once, and that is on disk.
    Done,
    Refused,
    /// Nothing was decided: send it again.
    Retry,
  };
  friend Outcome last_of(Outcome) { return Outcome::Retry; }

  IntentId id{};
  Outcome outcome = Outcome::Done;
  /// For a refusal.
  std::string reason{};
};

/// Get this revision ready beside the running one, and answer Prepared. Load or Abort follows.
struct Prepare {
  uint64_t operation = 0;
  ContentOffer offer;
};

struct Abort {
  uint64_t operation = 0;
};

using RoomMessage = std::variant<Load, Welcome, Roster, Rows, Event, Receipt, Prepare, Abort, Pong, Moved, ChatLine,
                                 ChatRefused, VoiceStanding>;

Bytes encode_message(const ClientMessage& message);
Bytes encode_message(const RoomMessage& message);

/// Both verify the bytes, and every value that can be judged without knowing the world.
Result<ClientMessage> decode_client_message(ByteView bytes);
Result<RoomMessage> decode_room_message(ByteView bytes);

}  // namespace dw
