#pragma once

#include <array>
#include <cstdint>

#include "voice/frame.h"

namespace dw {

/// Plays one speaker's decoded frames evenly, as soon after they were spoken as their arrival allows.
///
/// It keeps its own clock, in samples pulled. A frame's *transit* is that clock at its arrival, less its place in the
/// speech, and the *delay* is the same for the sample being played. The delay is kept just above nearly all recent
/// transits: it grows by waiting, and shrinks by leaving out single periods of the voice, which cannot be heard.
///
/// It never allocates, since it runs on the audio thread.
class JitterBuffer {
 public:
  /// For another speaker.
  void reset();
  /// `gain` is what it is played with.
  void push(uint16_t sequence, std::span<const float, kVoiceFrameSamples> samples, float gain);
  void pull(std::span<float> out);

  /// How wide the speaker's mouth is for what is being played, from 0 to 1.
  float mouth() const { return is_playing_ ? frame_at(read_).mouth : 0; }

 private:
  static constexpr size_t kFrames = 32;
  static constexpr size_t kSamples = kFrames * kVoiceFrameSamples;
  /// Two seconds of speech.
  static constexpr size_t kTransits = 100;

  struct Frame {
    float gain = 0;
    float mouth = 0;
  };

  float at(int64_t position) const { return samples_[position % kSamples]; }
  const Frame& frame_at(int64_t position) const { return frames_[position / kVoiceFrameSamples % kFrames]; }
  int64_t choose_delay() const;
  void catch_up();
  int64_t find_period() const;
  void skip(int64_t count);

  /// Both are rings. The gaps between frames take no room in them.
  std::array<float, kSamples> samples_{};
  std::array<Frame, kFrames> frames_{};
  int64_t written_ = 0;
  int64_t read_ = 0;
  int64_t clock_ = 0;
  uint16_t next_sequence_ = 0;

  /// A ring too.
  std::array<int64_t, kTransits> transits_{};
  size_t transit_count_ = 0;
  int64_t wanted_delay_ = 0;

  bool is_playing_ = false;
  float gain_ = 0;
  /// From 0 to 1, so that it starts and stops without a click.
  float fade_ = 0;
  /// After a skip, what would have been played goes on, fading out.
  int64_t skipped_from_ = 0;
  int64_t blend_left_ = 0;
  int64_t next_skip_at_ = 0;
};

}  // namespace dw
