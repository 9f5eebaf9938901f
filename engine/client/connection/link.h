#pragma once

#include <optional>

#include "client/connection/requests.h"
#include "protocol/messages.h"

namespace dw {

/// Keeps a socket to one room: gets a token, says hello, pings, and after a loss waits and starts over.
class Link {
 public:
  static constexpr Millis kPingIntervalMs = 1000;
  /// The room answers every ping, so this long without a word means that the connection is dead.
  static constexpr Millis kSilenceTimeoutMs = 10'000;

  enum class State { Waiting, Seating, OpeningSession, OpeningSocket, Open, Failed, Stranded, Outdated };

  /// `hello` has the token of an earlier visit, or none. One that `roams` asks `room` which room to join.
  Link(ClientHost& host, Requests& requests, std::string room, bool roams, Hello hello, uint64_t seed)
      : host_(host),
        requests_(requests),
        home_(std::move(room)),
        roams_(roams),
        hello_(std::move(hello)),
        random_(seed) {}

  void advance(Millis now);
  void receive(const Response& response, Millis now);
  void socket_opened(Millis now);
  void socket_heard(size_t bytes);
  void socket_closed(CloseCode code, std::string_view reason, Millis now);

  /// Dropped unless the socket is open.
  void send(ByteView message);
  void send(const ClientMessage& message) { send(encode_message(message)); }

  /// The visit is going well, so the next loss is retried promptly, and in this room, which has its receipts.
  void settle() {
    backoff_.reset();
    roams_ = false;
  }
  /// Closes the socket. An error that may pass is retried, and any other is final.
  void abandon(const Error& error, Millis now);

  const std::string& room() const { return room_; }
  State state() const { return state_; }
  /// Why the last socket was lost or could not be had.
  const std::string& reason() const { return reason_; }
  uint64_t bytes_down() const { return bytes_down_; }
  uint64_t bytes_up() const { return bytes_up_; }

 private:
  void connect();
  void take_seat(const Response& response, Millis now);
  void retry_later(std::string_view reason, Millis now);
  void stop(State state, std::string_view reason);

  ClientHost& host_;
  Requests& requests_;
  std::string home_;
  std::string room_ = home_;
  bool roams_;
  Hello hello_;
  Random random_;
  Backoff backoff_;

  State state_ = State::Waiting;
  std::string reason_;
  /// What the server last said was wrong with the room.
  std::string trouble_;
  /// Sockets in a row that did not open, although the room said that it was well.
  int refused_sockets_ = 0;
  /// For a seat or a session.
  RequestId session_request_{};
  RequestId room_request_{};
  Millis retry_at_ = 0;
  Millis ping_at_ = 0;
  /// Of time during which this client was itself running.
  Millis silence_ms_ = 0;
  Millis advanced_at_ = 0;
  uint64_t bytes_down_ = 0;
  uint64_t bytes_up_ = 0;
};

}  // namespace dw
