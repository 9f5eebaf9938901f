#pragma once

#include <functional>
#include <map>

#include "core/allowance.h"
#include "core/id_index.h"
#include "core/prefetch.h"
#include "protocol/messages.h"
#include "room/room.h"
#include "room/sessions/input_queue.h"

namespace dw {

/// What each input and each snapshot touches comes first, so that it shares a cache line.
struct alignas(kCacheLineBytes) Connection {
  ConnectionId id{};
  /// Known once its hello has been matched to a player.
  PlayerId player{};
  /// Held while its traveler is in the world.
  std::optional<Slot> slot;
  bool has_greeted = false;
  /// It runs the head, so its inputs and intents count.
  bool is_current = false;
  /// It has been sent some of the rows, and so hears of every change.
  bool follows_rows = false;
  Millis heard_at = 0;
  /// The messages that are in no hurry, and wait to share a write with its next snapshot.
  Bytes bundle;
  InputQueue inputs;

  Digest address_hash;
  /// As its hello asked, if that is allowed.
  std::string avatar;
  /// It has been offered the head, and has yet to say that it runs it.
  bool is_loading = false;
  /// It is loading the head alone, so no revision waits for it.
  bool is_catching_up = false;
  /// The room does not hold its player's progress yet, so it has been offered nothing.
  bool is_claiming = false;
  /// Its journey is of an earlier revision, which is being fetched, so it has been offered nothing yet.
  bool is_migrating = false;
  /// The offer that it holds is of a place that its traveler has yet to enter.
  bool is_arriving = false;
  std::string offered_place;
  /// The last row of the last page, while more are to come.
  std::unique_ptr<Row> rows_sent_to;
  uint32_t crossings = 0;
  bool is_hidden = false;
  /// For the hello, and then for each Loaded.
  std::optional<Millis> deadline;
  size_t queued_intents = 0;
  /// Of its last refused intent. A repeat that was already on its way gets the same, whatever has changed since.
  std::optional<Receipt> refusal;
  Allowance chat;
  bool has_microphone = false;
  /// As it was last told.
  std::optional<VoiceStanding> voice;
};

/// A room's sockets: who is on each, what goes out on them, and their time-outs.
class Connections {
 public:
  /// More than this does not wait for a snapshot.
  static constexpr size_t kMaxBundleBytes = 16 << 10;

  /// Hears of each that had a player, once it has been taken out.
  using OnGone = std::function<void(const Connection&, Millis now)>;

  Connections(RoomHost& host, OnGone on_gone) : host_(host), on_gone_(std::move(on_gone)) {}

  void add(ConnectionId id, const Digest& address_hash, Millis now);
  /// The player must have no other.
  void assign(Connection& connection, PlayerId player);

  /// Each gives null if there is none.
  Connection* find(ConnectionId id);
  Connection* find(PlayerId player);
  size_t player_count() const { return by_player_.size(); }

  /// In the order of their ids. `visit` may close the one that it is given.
  template <class Visit>
  void for_each(const Visit& visit) {
    constexpr size_t kAhead = 8;
    for (size_t index = 0; index < all_.size();) {
      if (index + kAhead < all_.size()) prefetch(all_[index + kAhead].get(), 2 * kCacheLineBytes);
      const size_t count = all_.size();
      visit(*all_[index]);
      if (all_.size() == count) ++index;
    }
  }

  // All keep a connection's messages in order.
  void send(Connection& connection, ByteView message);
  /// To nobody, if it has gone.
  void send(ConnectionId id, const RoomMessage& message);
  /// Only for a connection whose traveler is in the world, so that a snapshot follows.
  void send_with_next(Connection& connection, ByteView message);
  void flush(Connection& connection);
  /// Along with its next snapshot, if one is to come.
  void send_soon(Connection& connection, ByteView message) {
    connection.slot ? send_with_next(connection, message) : send(connection, message);
  }
  /// The same, to everyone in the world.
  void broadcast(const RoomMessage& message);

  /// Of a socket that has closed.
  void remove(ConnectionId id, Millis now);
  void close(ConnectionId id, CloseCode code, std::string_view reason, Millis now);
  void close_all(CloseCode code, std::string_view reason, Millis now);

  /// Closes those that are late or silent.
  void sweep_if_due(Millis now);
  std::optional<Millis> next_sweep() const { return all_.empty() ? std::nullopt : std::optional(next_sweep_); }

 private:
  RoomHost& host_;
  OnGone on_gone_;
  /// Each in the order of the index beside it.
  std::vector<std::unique_ptr<Connection>> all_;
  IdIndex<ConnectionId> ids_;
  std::vector<Connection*> by_player_;
  IdIndex<PlayerId> players_;
  Millis next_sweep_ = 0;
  /// Where a bundle's last message is added. Unlike a connection's own memory, it stays in the cache.
  Bytes bundle_;
};

}  // namespace dw
