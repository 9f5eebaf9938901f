#pragma once

#include <memory>
#include <set>
#include <string>

#include "content/diff.h"
#include "core/error.h"
#include "protocol/wire.h"
#include "room/records.h"
#include "scripting/log.h"
#include "scripting/world_boards.h"
#include "simulation/motion/prop_solver.h"
#include "simulation/player.h"

namespace dw {

struct Acoustics;

/// Chosen by the host, and never reused within a room's life.
enum class SessionRequestId : uint64_t {};

struct RoomSettings {
  /// Travelers connected at once.
  uint32_t capacity = 2048;
  /// Whether revisions can be applied.
  bool live_revisions = false;
  /// A public room's. Its players' progress is the world's, and it holds each only for a visit.
  bool shares_progress = false;
  /// A client of another build is told to reload.
  std::string build;
  /// Seeds motion streams, operation ids and scripts' random numbers. It must differ each time that the room opens.
  uint64_t seed = 0;
  /// Without one, props are only carried and set down.
  std::shared_ptr<PropSolver> prop_solver;
  /// Whether each commit comes with a checkpoint.
  bool checkpoints = false;
  /// For a room of one player: its traveler from a checkpoint, in the room's content. The rules wait for it, and it
  /// continues exactly.
  std::optional<Player> resumed;
  /// Voice tickets follow from it, so it must be one that nobody can guess. Without one the room has no voice.
  std::string voice_secret{};
};

/// A player has blocked an identity, or lifted that.
struct BlockChange {
  PlayerId player{};
  Digest blocked;
  bool holds = false;

  bool operator==(const BlockChange&) const = default;
};

/// What has been decided for a room, which may change while it runs.
struct HouseRules {
  /// Below RoomSettings::capacity. Lowering it sends nobody away.
  std::optional<uint32_t> capacity;
  std::set<PlayerId> muted;
  std::set<PlayerId> banned;
  /// Strangers are turned away, even those who have a token already.
  bool locked = false;
  /// Another room is waiting for their progress, so they are sent away, and it is let go.
  std::set<PlayerId> wanted{};
  /// They have deleted their data, so they are sent away, and the room forgets them.
  std::set<PlayerId> erased{};
  /// The files of uploaded avatars that a moderator has lately removed.
  std::set<Digest> removed_avatars{};
  bool allows_voice = true;
  /// The recent ones. Recalled::blocked has the rest.
  std::vector<BlockChange> block_changes{};
};

/// Someone who has no journey in the room yet.
struct Newcomer {
  /// As PlayerRecord's.
  Digest identity;
  // As Journey's.
  Digest address_hash;
  bool is_stranger = true;
};

/// A player whom a room holds. The ledger has the rest, up to date.
struct PlayerReport {
  std::string name;
  /// As Journey::address_hash.
  Digest address_hash;
};

/// A line of chat, as a room remembers it.
struct SaidLine {
  PlayerId player{};
  std::string name;
  std::string text;
  /// For a whisper.
  PlayerId to{};
  Millis at = 0;
};

/// How a revision treats what would otherwise reject it.
struct ApplyPolicy {
  /// Players who are slow, refuse or leave are not waited for. They follow on their own, fenced until they do.
  bool stragglers_catch_up = false;
  /// A traveler whom new collision would overlap moves to the nearest free ground.
  bool move_aside = false;
  /// The story starts over, and every traveler at the entry, so any revision will do. Identities are kept.
  bool restart = false;

  /// The world's id may change too.
  bool any_world = false;

  /// Nobody in the room can veto a release.
  static ApplyPolicy release() { return {.stragglers_catch_up = true, .move_aside = true, .any_world = true}; }
  bool operator==(const ApplyPolicy&) const = default;
};

enum class OperationState { Preparing, Live, Rejected };

/// Why a revision was rejected, which tells a creator what would help.
enum class Obstacle {
  None,
  /// A player was slow, refused or left. ApplyPolicy::stragglers_catch_up gets past it.
  Straggler,
  /// ApplyPolicy::move_aside does.
  Overlap,
  /// ApplyPolicy::restart does.
  Incompatible,
  /// A script's `migrate` failed. Only other code, or a restart, gets past it.
  Script,
  /// The server could not store it, or is stopping.
  Server,
};

/// One attempt to apply a revision.
struct Operation {
  uint64_t id = 0;
  RoomHead head;
  OperationState state = OperationState::Preparing;
  /// Who or what refused it, and why.
  std::string reason;
  uint32_t ready = 0;
  uint32_t participants = 0;
  Obstacle obstacle = Obstacle::None;
  /// May be null.
  std::shared_ptr<const ContentDiff> changes{};
};

/// What a room asks of the world outside. No method may call back into the room before it returns.
class RoomHost {
 public:
  virtual ~RoomHost() = default;

  /// One binary WebSocket message. The bytes are only valid during the call.
  virtual void send(ConnectionId connection, ByteView message) = 0;
  /// After what was already sent. The room has forgotten the connection, and ignores later events for it.
  virtual void close(ConnectionId connection, CloseCode code, std::string_view reason) = 0;
  /// Comes before the close() of a player who has not kept up.
  virtual void note_drop(std::string_view /*reason*/) {}
  /// Comes before the close() of a newcomer to a room that is too busy.
  virtual void note_refusal() {}
  virtual void note_arrival(PlayerId /*player*/) {}
  /// A player who was in the world has left it, for whatever reason.
  virtual void note_departure(PlayerId /*player*/, std::string_view /*name*/) {}
  virtual void note_script_line(const ScriptLine& /*line*/) {}
  /// For the room's Forwarder.
  virtual void set_acoustics(const std::shared_ptr<const Acoustics>& /*acoustics*/) {}

  /// Answer with Room::finish_commit(). At most one commit is in flight.
  virtual void commit(Commit commit) = 0;
  virtual void session_opened(SessionRequestId request, Result<PlayerId> player) = 0;
  /// Answer with Room::finish_recall(): the ledger's records of these tokens, at most kMaxRecalledTokens. At most one
  /// recall is in flight.
  virtual void recall(std::vector<Digest> token_hashes) = 0;
  /// Only if the room shares progress. Answer with Room::finish_claim(). At most one claim is in flight.
  virtual void claim_progress(const std::set<PlayerId>& /*players*/) {}
  /// A returning player's journey was stored against this earlier document. Answer with Room::finish_revision_load().
  virtual void load_revision(const Digest& document) = 0;
  /// Live is reported only once the revision is durable.
  virtual void operation_changed(const Operation& operation) = 0;
};

/// What a room does when it has more to do than it can. It never sends anyone away for that.
enum class Strain : uint8_t {
  None,
  /// Clients are told less often of what is distant.
  Slowed,
  /// That, and newcomers are turned away.
  Closed,
};

struct RoomHealth {
  RoomHead head;
  Epoch epoch = 0;
  Tick tick = 0;
  uint32_t travelers = 0;
  /// Set once a commit was ambiguous or fenced. The room then refuses everything until it is opened again.
  std::optional<std::string> latched;
  /// Of the latest swap: from when stepping stopped until the last participant's inputs counted again.
  Millis input_hold_ms = 0;
  Strain strain = Strain::None;
};

/// A traveler who is in the world, for those who watch from outside.
struct TravelerReport {
  PlayerId player{};
  std::string name;
  uint8_t coat = 0;
  std::string place;
  /// Of the capsule's centre, in the place.
  Float3 position{0, 0, 0};
  float yaw = 0;
  /// Horizontal, in m/s.
  float speed = 0;
  bool grounded = false;
  Tick tick = 0;
  std::vector<std::string> attachments;
};

/// The authority over one shared world: events and the time go in, messages and commits come out. One thread.
class Room {
 public:
  /// `content` is the compiled `stored.head.document`, with every place loaded.
  static Result<std::unique_ptr<Room>> open(RoomSettings settings, std::shared_ptr<const Content> content,
                                            StoredRoom stored, RoomHost& host, Millis now);
  virtual ~Room() = default;

  /// Registers a new player. RoomHost::session_opened() follows once that is durable, or refused.
  virtual void open_session(SessionRequestId request, const Newcomer& newcomer) = 0;

  /// A later socket has a greater id. `address_hash` is kept with the player's journey.
  virtual void connect(ConnectionId connection, const Digest& address_hash, Millis now) = 0;
  /// One binary message. Pass a text message as empty bytes, which the room refuses.
  virtual void receive(ConnectionId connection, ByteView message, Millis now) = 0;
  virtual void disconnect(ConnectionId connection, Millis now) = 0;

  /// Runs the ticks and time-outs that are due. Call it after each batch of other events, and at next_wake().
  virtual void advance(Millis now) = 0;
  /// Nothing while the room is idle.
  virtual std::optional<Millis> next_wake() const = 0;

  /// ErrorCode::Ambiguous and ErrorCode::Conflict latch the room; any other error means that nothing was written.
  virtual void finish_commit(const Result<>& outcome, Millis now) = 0;
  /// A token without a record is unknown. An error makes the players who wait for it try again.
  virtual void finish_recall(const Result<std::vector<Recalled>>& recalled, Millis now) = 0;
  /// The progress that the room now holds. That of the others is with rooms which have been asked to let it go.
  virtual void finish_claim(const Result<std::vector<PlayerProgress>>& claimed, Millis now) = 0;

  /// Starts applying a revision whose document is already durable and downloadable. While that same document is
  /// preparing, this gives its operation again, which now also allows what this policy does. While another is, or to
  /// ask for a restart midway, ErrorCode::Conflict. An incompatible revision gives an operation that is rejected.
  virtual Result<Operation> propose(uint64_t revision, std::shared_ptr<const Content> content, ApplyPolicy policy,
                                    Millis now) = 0;
  /// Whether propose() would find this content compatible now. Overlaps are only judged at the swap.
  virtual Result<> check(const Content& content) const = 0;
  /// ErrorCode::Unavailable makes the players who wait for it try again; any other error stops them, journeys intact.
  virtual void finish_revision_load(const Digest& document, const Result<std::shared_ptr<const Content>>& content,
                                    Millis now) = 0;

  /// For a room that lacks cells: one of its places, with those that its traveler is among.
  virtual void use_cells(std::shared_ptr<const Place> place) = 0;

  /// Whoever they ban is sent away at once.
  virtual void set_rules(HouseRules rules, Millis now) = 0;
  /// Sends the player away, who may come back.
  virtual void kick(PlayerId player, std::string_view reason, Millis now) = 0;
  /// As other rooms and earlier visits have left them.
  virtual void set_world_boards(std::shared_ptr<const WorldBoards> boards) = 0;
  virtual std::optional<PlayerReport> find_player(PlayerId player) const = 0;
  /// For a report: the latest lines, and the latest of the accused's, oldest first. Its only whispers are between those
  /// two.
  virtual std::vector<SaidLine> recent_chat(PlayerId reporter, PlayerId accused) const = 0;

  /// Closes every connection and stores every position. Keep driving the room until is_settled().
  virtual void shut_down(Millis now) = 0;
  /// No commit is in flight or waiting.
  virtual bool is_settled() const = 0;

  virtual RoomHealth health() const = 0;
  virtual std::vector<TravelerReport> travelers() const = 0;
  /// As describe_script_state().
  virtual std::string script_state() const = 0;
};

}  // namespace dw
