#pragma once

#include <optional>

#include "voice/packets.h"

namespace dw {

/// That one listener is sent at once.
inline constexpr size_t kMaxHeardVoices = 6;
/// A listener who is being sent anything acknowledges it this often.
inline constexpr Millis kVoiceAckMs = 200;

/// Keeps what is on its way to one listener short. It goes by acknowledgements, since kernels, proxies and relaying
/// servers between them would hold many seconds of speech before any write failed.
class ListenerWindow {
 public:
  /// How many voices to send now: none while the listener is behind, and fewer for a while after.
  size_t voices(Millis now);
  /// Gives the stamp for a batch that leaves now.
  VoiceStamp note_sent(Millis now);
  void note_acknowledged(VoiceStamp stamp, Millis now);

 private:
  /// How late an acknowledgement may be, beyond the line's best round trip.
  static constexpr Millis kPatienceMs = kVoiceAckMs + 400;
  static constexpr Millis kMaxRoundTripMs = 500;
  static constexpr Millis kRegainMs = 2000;

  Millis sent_at_ = 0;
  /// No batch that is unacknowledged is older.
  std::optional<Millis> owed_since_;
  Millis round_trip_ = kMaxRoundTripMs;
  size_t voices_ = kMaxHeardVoices;
  Millis regain_at_ = 0;
  bool is_behind_ = false;
};

}  // namespace dw
