#pragma once

#include "client/connection/requests.h"
#include "voice/packets.h"

namespace dw {

/// Each plays one speaker. There are more than are ever sent at once, so that a voice which gives way can finish.
inline constexpr size_t kVoiceLanes = 8;

/// No method may call back into the link before it returns.
class VoiceLinkHost {
 public:
  virtual ~VoiceLinkHost() = default;

  // As ClientHost's.
  virtual void open_socket(std::string_view path) = 0;
  virtual void send(ByteView message) = 0;
  virtual void close_socket() = 0;

  /// A speaker keeps a lane for as long as they are among the latest to have been heard.
  virtual void hear(size_t lane, const HeardFrame& frame) = 0;
};

/// Keeps a voice socket to a room for as long as it has a ticket. It need not share a thread with the Client.
class VoiceLink {
 public:
  VoiceLink(VoiceLinkHost& host, uint64_t seed) : host_(host), random_(seed) {}

  /// As the client's status has them.
  void set_ticket(std::string_view room, const std::optional<Digest>& ticket);
  /// Call it at least ten times a second.
  void advance(Millis now);

  void socket_opened(Millis now);
  void socket_message(ByteView message, Millis now);
  void socket_closed(Millis now);

  /// For each frame of the microphone, one of these.
  void speak(float decibels, ByteView opus);
  void stay_silent() { ++sequence_; }
  /// The frames that follow do not go on from the earlier ones.
  void restart_speech() { sequence_ += 1 << 14; }

  /// The server has taken the ticket.
  bool is_connected() const { return state_ == State::Connected; }

 private:
  enum class State { Closed, Opening, Connected };

  struct Lane {
    PlayerId speaker{};
    uint64_t used = 0;
  };

  void hang_up(Millis now);
  size_t lane_for(PlayerId speaker);

  VoiceLinkHost& host_;
  Random random_;
  Backoff backoff_;
  std::string path_;
  std::optional<Digest> ticket_;
  State state_ = State::Closed;
  /// For the next attempt, or for the next word from the server.
  Millis due_at_ = 0;
  std::optional<VoiceStamp> unacknowledged_;
  Millis acknowledge_at_ = 0;
  uint16_t sequence_ = 0;
  std::array<Lane, kVoiceLanes> lanes_{};
  uint64_t frames_heard_ = 0;
};

}  // namespace dw
