#pragma once

#include <cstddef>
#include <span>

#include "core/time.h"

namespace dw {

// Speech travels as Opus, in mono, one frame to a packet.

inline constexpr int kVoiceSampleRate = 48'000;
inline constexpr size_t kVoiceFrameSamples = 960;
inline constexpr Millis kVoiceFrameMs = 20;
/// In bits a second, which makes a frame 60 bytes.
inline constexpr int kVoiceBitrate = 24'000;

inline constexpr float kSilentDecibels = -127;

/// Their power, from kSilentDecibels to 0 at full scale.
float decibels_of(std::span<const float> samples);
/// How wide a mouth is for speech that loud, from 0 to 1.
float mouth_at(float decibels);

}  // namespace dw
