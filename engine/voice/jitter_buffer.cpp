#include "voice/jitter_buffer.h"

#include <algorithm>
#include <cmath>

namespace dw {
namespace {

constexpr int64_t kMs = kVoiceSampleRate / 1000;
constexpr auto kFrame = static_cast<int64_t>(kVoiceFrameSamples);

/// Of recent frames, this many in a hundred are waited for.
constexpr size_t kPercentInTime = 97;
constexpr int64_t kMargin = 8 * kMs;
/// What is allowed for until this many frames have shown how even the line is.
constexpr int64_t kFirstJitter = 60 * kMs;
constexpr size_t kFirstFrames = 25;
/// What is later than this is a stall, and not worth waiting for. Speech that is further behind is dropped.
constexpr int64_t kMaxJitter = 200 * kMs;
/// A frame that is further from its time begins another stream.
constexpr int64_t kMaxSurprise = 3000 * kMs;

/// Of a voice between 67 and 400 Hz.
constexpr int64_t kShortestPeriod = 5 * kMs / 2;
constexpr int64_t kLongestPeriod = 15 * kMs;
constexpr int64_t kBlend = 5 * kMs;
/// Between two periods that are left out, while the mouth is open.
constexpr int64_t kSkipPause = 50 * kMs;

constexpr float kFadeStep = 1.0F / (2 * kMs);
constexpr float kGainEasing = 1.0F / (20 * kMs);

}  // namespace

void JitterBuffer::reset() {
  read_ = written_;
  transit_count_ = 0;
  is_playing_ = false;
}

void JitterBuffer::push(uint16_t sequence, std::span<const float, kVoiceFrameSamples> samples, float gain) {
  clock_ -= static_cast<int16_t>(sequence - next_sequence_) * kFrame;
  next_sequence_ = static_cast<uint16_t>(sequence + 1);
  const int64_t transit = clock_ - written_;
  if (transit_count_ > 0 && std::abs(transit - transits_[(transit_count_ - 1) % kTransits]) > kMaxSurprise) reset();
  transits_[transit_count_++ % kTransits] = transit;
  wanted_delay_ = choose_delay();

  std::ranges::copy(samples, &samples_[written_ % kSamples]);
  frames_[written_ / kFrame % kFrames] = {gain, mouth_at(decibels_of(samples))};
  written_ += kFrame;
  read_ = std::max(read_, written_ - static_cast<int64_t>(kSamples));
}

int64_t JitterBuffer::choose_delay() const {
  int64_t quickest = INT64_MAX;
  for (size_t age = 1; age <= std::min(transit_count_, kFirstFrames); ++age)
    quickest = std::min(quickest, transits_[(transit_count_ - age) % kTransits]);

  std::array<int64_t, kTransits> sorted = transits_;
  const std::span known = std::span(sorted).first(std::min(transit_count_, kTransits));
  const auto slowest = known.begin() + static_cast<ptrdiff_t>(known.size() * kPercentInTime / 100);
  std::ranges::nth_element(known, slowest);
  const int64_t least = transit_count_ < kFirstFrames ? kFirstJitter : 0;
  return std::clamp(*slowest + kMargin, quickest + least, quickest + kMaxJitter);
}

void JitterBuffer::pull(std::span<float> out) {
  catch_up();
  if (!is_playing_ && read_ < written_ && clock_ - read_ >= wanted_delay_) {
    is_playing_ = true;
    gain_ = frame_at(read_).gain;
    fade_ = 0;
    blend_left_ = 0;
  }
  clock_ += std::ssize(out);
  for (float& sample : out) {
    is_playing_ = is_playing_ && read_ < written_;
    sample = 0;
    if (!is_playing_) continue;
    sample = at(read_);
    if (blend_left_ > 0) sample = std::lerp(sample, at(skipped_from_++), static_cast<float>(blend_left_--) / kBlend);
    gain_ += (frame_at(read_).gain - gain_) * kGainEasing;
    fade_ = std::min({fade_ + kFadeStep, static_cast<float>(written_ - read_) * kFadeStep, 1.0F});
    sample *= gain_ * fade_;
    ++read_;
  }
}

void JitterBuffer::catch_up() {
  const int64_t excess = clock_ - read_ - wanted_delay_;
  const int64_t held = written_ - read_;
  if (excess > kMaxJitter) {
    skip(std::min(excess, held));
  } else if (is_playing_ && read_ >= next_skip_at_) {
    // A voice loses only whole periods. A pause can lose any amount.
    const int64_t spare = std::min({excess, held - 2 * kBlend, kLongestPeriod});
    const bool is_pause = mouth() == 0;
    if (spare >= (is_pause ? kShortestPeriod : kLongestPeriod)) skip(is_pause ? spare : find_period());
  }
}

/// How far ahead the speech is most like what is about to be played.
int64_t JitterBuffer::find_period() const {
  int64_t best = kLongestPeriod;
  float best_likeness = 0;
  for (int64_t period = kShortestPeriod; period <= kLongestPeriod; period += 2) {
    float product = 0;
    float energy = 1e-9F;
    for (int64_t position = read_; position < read_ + kBlend; position += 2) {
      const float ahead = at(position + period);
      product += at(position) * ahead;
      energy += ahead * ahead;
    }
    if (const float likeness = product / std::sqrt(energy); likeness > best_likeness) {
      best = period;
      best_likeness = likeness;
    }
  }
  return best;
}

void JitterBuffer::skip(int64_t count) {
  if (count == 0) return;
  next_skip_at_ = read_ + count + (mouth() > 0 ? kSkipPause : kBlend);
  skipped_from_ = read_;
  blend_left_ = kBlend;
  read_ += count;
}

}  // namespace dw
