#pragma once

#include <map>

#include "core/allowance.h"
#include "voice/acoustics.h"
#include "voice/listener_window.h"

namespace dw {

/// Of one speaker's frames, each with its head, and counted as no smaller than usual. Six such make 24.6 kB/s.
inline constexpr Rate kSpeechByteRate{.per_second = 4100, .burst = 8200};
/// Of a speaker who has been held up, only the latest frames go on.
inline constexpr size_t kMaxWaitingFrames = 12;
/// In a room. When more speak at once, the quietest are not heard.
inline constexpr size_t kMaxSpeakers = 256;
inline constexpr Millis kTicketTimeoutMs = 10'000;
/// A listener who hears nobody is sent an empty batch this often.
inline constexpr Millis kVoiceHeartbeatMs = 5000;

/// No method may call back into the forwarder before it returns.
class ForwarderHost {
 public:
  virtual ~ForwarderHost() = default;

  /// The bytes are only valid during the call.
  virtual void send(ConnectionId connection, ByteView message) = 0;
  /// The forwarder has forgotten the connection, and ignores later events for it.
  virtual void close(ConnectionId connection, CloseCode code, std::string_view reason) = 0;
};

/// Passes each of a room's listeners the loudest few voices in earshot. It decodes nothing, and keeps a frame only
/// until the next few have come. One thread, which need not be the room's.
class Forwarder {
 public:
  explicit Forwarder(ForwarderHost& host) : host_(host) {}

  /// Whoever is no longer among its attendees is closed.
  void set_acoustics(std::shared_ptr<const Acoustics> acoustics);

  void connect(ConnectionId connection, Millis now);
  void receive(ConnectionId connection, ByteView message, Millis now);
  void disconnect(ConnectionId connection) { lines_.erase(connection); }

  /// Sends what is due. Call it at next_wake(), which any other event may have changed.
  void advance(Millis now);
  std::optional<Millis> next_wake() const { return lines_.empty() ? std::nullopt : std::optional(wake_at_); }

  /// Batches that slow listeners have not been sent.
  uint64_t skipped() const { return skipped_; }

 private:
  struct Frame {
    /// Among all of the room's, from 1.
    uint64_t serial = 0;
    uint16_t sequence = 0;
    uint8_t size = 0;
    std::array<uint8_t, kMaxOpusBytes> opus{};
  };

  struct Speech {
    /// A ring.
    std::array<Frame, kMaxWaitingFrames> frames;
    size_t count = 0;
    /// Its recent amplitude.
    float loudness = 0;
    Millis heard_at = 0;
    Allowance bytes;
  };

  struct Line {
    /// Null until it has shown a ticket.
    const Attendee* attendee = nullptr;
    /// For its ticket, and then for a heartbeat.
    Millis due_at = 0;
    /// Which of the rounds it is served in, when that is not all of them.
    uint64_t shift = 0;
    /// Null until it speaks.
    std::unique_ptr<Speech> speech{};
    ListenerWindow window{};
    /// The serial of the last frame that it has had its chance of.
    uint64_t served = 0;
    std::array<PlayerId, kMaxHeardVoices> voices{};
  };

  void admit(ConnectionId connection, Line& line, const Digest& ticket, Millis now);
  void take(Line& line, const SpokenFrame& frame, Millis now);
  void close(ConnectionId connection, CloseCode code, std::string_view reason);
  void find_speakers(Millis now);
  void serve(ConnectionId connection, Line& line, Millis now);

  ForwarderHost& host_;
  std::shared_ptr<const Acoustics> acoustics_ = std::make_shared<const Acoustics>();
  std::map<ConnectionId, Line> lines_;
  uint64_t serial_ = 0;
  uint64_t rounds_ = 0;
  Millis wake_at_ = 0;
  uint64_t skipped_ = 0;

  // Scratch space, kept so that a round does not allocate.
  std::vector<const Line*> speakers_;
  Bytes batch_;
};

}  // namespace dw
