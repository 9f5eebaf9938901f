#pragma once

#include <deque>

#include "protocol/messages.h"
#include "protocol/wire.h"
#include "raw_socket.h"

namespace dw {

/// A player that answers only when the test does.
class ScriptedPlayer : public RawSocket {
 public:
  ScriptedPlayer(uint16_t port, const std::string& token, const std::string& room = "development",
                 std::string_view headers = "", const char* from = "127.0.0.1", std::string avatar = {})
      : RawSocket(port, from) {
    if (const std::string head = upgrade("/room/" + room, headers); !head.contains(" 101 "))
      throw std::runtime_error(head);
    say(hello_from(token, std::move(avatar)));
    follow_head();
    note(await<Rows>());
    const Welcome welcome = await<Welcome>();
    player = welcome.player;
    traveler = welcome.traveler;
    movement = welcome.movement;
  }

  static Hello hello_from(const std::string& token, std::string avatar = {}) {
    return {.build = std::string(build_id()), .token = token, .name = "Ada", .avatar = std::move(avatar)};
  }

  void say(const ClientMessage& message) const { write_frame(Opcode::Binary, as_text(encode_message(message))); }

  RoomMessage hear() const {
    while (heard_.empty()) {
      const SocketFrame frame = read_frame();
      if (frame.opcode == Opcode::Close) throw std::runtime_error("closed: " + frame.payload.substr(2));
      std::ignore = unbundle(as_bytes(frame.payload), [&](ByteView part) {
        if (const auto message = decode_room_message(part)) heard_.push_back(*message);
        return Result<>();
      });
    }
    const RoomMessage message = heard_.front();
    heard_.pop_front();
    if (const Roster* roster = std::get_if<Roster>(&message)) {
      for (const RosterEntry& entry : roster->joined) avatars_[entry.player] = entry.avatar;
    }
    return message;
  }

  template <class Message>
  Message await() const {
    while (true) {
      if (const RoomMessage message = hear(); std::holds_alternative<Message>(message))
        return std::get<Message>(message);
    }
  }

  void prepare() const { say(Prepared{.operation = await<Prepare>().operation}); }

  void follow_head() {
    load = await<Load>();
    say(Loaded{load.epoch, load.offer.content});
  }

  Intent intend(const Action& action) {
    return {IntentId{load.epoch * 1000 + ++intents_}, load.epoch, target_revision(state, player, action), action};
  }

  /// Each throws unless the room acknowledges it.
  void act(const Action& action) { act(intend(action)); }
  void act(const Intent& intent) {
    say(intent);
    RoomMessage message;
    while (!std::holds_alternative<Receipt>(message = hear())) {
      if (const Rows* rows = std::get_if<Rows>(&message)) note(*rows);
    }
    const Receipt& receipt = std::get<Receipt>(message);
    if (receipt.outcome != Receipt::Outcome::Done) throw std::runtime_error("not done: " + receipt.reason);
  }

  /// As the room has told everyone.
  std::string avatar() const {
    while (!avatars_.contains(player)) hear();
    return avatars_[player];
  }

  bool owns(std::string_view item) const { return holder_of(state, item) == player; }
  bool carries(std::string_view item) const {
    const Loadout* loadout = state.find<Loadout>(of_player(player));
    return loadout && std::ranges::contains(loadout->equipped, item);
  }

  Load load;
  // As they were when it joined, but for the rows, which are as of its last act.
  State state;
  Movement movement;
  PlayerId player{};
  Traveler traveler;

 private:
  void note(const Rows& rows) {
    for (const Row& row : rows.rows) state.apply(row);
  }

  mutable std::deque<RoomMessage> heard_;
  mutable std::map<PlayerId, std::string> avatars_;
  uint64_t intents_ = 0;
};

/// JSON for an item that anyone at the spawn can take, as an entry of yard()'s objects.
inline std::string pickup(std::string_view id) {
  return concat(R"({"id": ")", id, R"(", "shape": "sphere", "position": [0, 1, 0], "pickup": {"name": "thing"}},)");
}

/// The same for a prop, "crate".
inline constexpr const char* kCrateAtSpawn =
    R"({"id": "crate", "shape": "box", "position": [0, 0.2, 0], "scale": 0.4, "prop": {"name": "crate"}},)";

}  // namespace dw
