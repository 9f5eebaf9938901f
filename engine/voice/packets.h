#pragma once

// The messages of a voice socket. Numbers have their lowest byte first.
//
// To the server:   1  ticket
//                     32 bytes
//                  2  sequence  level  Opus
//                     2 bytes   1      the rest
//                  3  stamp
//                     2 bytes
//
// To a listener:   stamp    speaker  sequence  gain  direction  size  Opus   speaker  ...
//                  2 bytes  3 bytes  2         1     3          1     size

#include <variant>

#include "core/error.h"
#include "core/hash.h"
#include "core/ids.h"
#include "core/math.h"
#include "core/time.h"

namespace dw {

/// Of one frame's Opus.
inline constexpr size_t kMaxOpusBytes = 160;
/// What a listener is sent with each.
inline constexpr size_t kHeardFrameHeadBytes = 10;

/// The server's clock in milliseconds, wrapped.
enum class VoiceStamp : uint16_t {};

struct SpokenFrame {
  /// Counts the microphone's frames, those that the gate held back included.
  uint16_t sequence = 0;
  /// As its speaker measured it, since the server decodes nothing.
  float decibels = 0;
  ByteView opus;
};

/// A ticket comes first, and only then. A stamp acknowledges all up to the batch that bore it.
using VoiceMessage = std::variant<Digest, SpokenFrame, VoiceStamp>;

/// How one voice comes to one listener.
struct Hearing {
  /// From 0 to 1.
  float gain = 0;
  /// Toward the speaker's head, in the place's frame. It is at most a metre long, and zero for a voice from nowhere.
  Float3 direction{0, 0, 0};
};

struct HeardFrame {
  PlayerId speaker{};
  uint16_t sequence = 0;
  Hearing hearing;
  ByteView opus;
};

/// One without frames says that the ticket was taken, or that the socket still works.
struct VoiceBatch {
  VoiceStamp stamp{};
  std::vector<HeardFrame> frames;
};

Bytes encode_voice_message(const VoiceMessage& message);
/// Replaces what `batch` held.
void begin_voice_batch(Bytes& batch, VoiceStamp stamp);
void add_to_voice_batch(Bytes& batch, const HeardFrame& frame);

// What these give points into the bytes.
Result<VoiceMessage> decode_voice_message(ByteView bytes);
Result<VoiceBatch> decode_voice_batch(ByteView bytes);

}  // namespace dw
