// Real speech, through the gate, Opus, the forwarder and the jitter buffer, on a simulated clock.

#include <numeric>

#include <gmock/gmock.h>
#include <opus/opus.h>
#include <sndfile.h>

#include "exchange.h"
#include "support/sample_models.h"
#include "voice/gate.h"
#include "voice/jitter_buffer.h"

namespace dw {
namespace {

constexpr size_t kSamplesPerMs = kVoiceSampleRate / 1000;

std::vector<float> read_speech() {
  SF_INFO info{};
  SNDFILE* file = sf_open(sample_art("sound/speech-5703-47212-0000.ogg").c_str(), SFM_READ, &info);
  if (!file || info.channels != 1) throw std::runtime_error("the recording cannot be read as mono");
  std::vector<float> recorded(info.frames);
  sf_read_float(file, recorded.data(), info.frames);
  sf_close(file);
  std::vector<float> speech;
  const double step = 1.0 * info.samplerate / kVoiceSampleRate;
  for (double at = 0; at + 1 < static_cast<double>(recorded.size()); at = step * static_cast<double>(speech.size())) {
    const auto index = static_cast<size_t>(at);
    speech.push_back(std::lerp(recorded[index], recorded[index + 1], static_cast<float>(at - std::floor(at))));
  }
  return speech;
}

class Speech : public testing::Test, protected Exchange {
 protected:
  struct Match {
    Millis delay = 0;
    /// The correlation of the two loudness curves, at that delay.
    double likeness = -1;
  };

  void SetUp() override {
    DW_NEEDS_SAMPLE_MODELS();
    speech_ = read_speech();
    opus_encoder_ctl(encoder_.get(), OPUS_SET_BITRATE(kVoiceBitrate));
    opus_encoder_ctl(encoder_.get(), OPUS_SET_COMPLEXITY(3));
    listener.on_frame = [this](size_t, const HeardFrame& frame) {
      std::array<float, kVoiceFrameSamples> samples{};
      ASSERT_EQ(opus_decode_float(decoder_.get(), frame.opus.data(), static_cast<int>(frame.opus.size()),
                                  samples.data(), kVoiceFrameSamples, 0),
                960);
      buffer->push(frame.sequence, samples, frame.hearing.gain);
    };
    run(200);
  }

  /// Speaks on, and gives how the last two seconds of what was played compare with what was said.
  Match speak(Millis duration) {
    run(duration, [this] {
      std::array<float, kSamplesPerMs> played{};
      buffer->pull(played);
      note(played_, played);
      widest_mouth = std::max(widest_mouth, buffer->mouth());
      for (const float sample : played)
        largest_step = std::max(largest_step, std::abs(sample - std::exchange(last_, sample)));

      std::array<float, kSamplesPerMs> said{};
      for (float& sample : said) sample = speech_[position_++ % speech_.size()];
      note(said_, said);
      for (frame_.append_range(said); frame_.size() >= kVoiceFrameSamples;) send_frame();
      // A microphone whose clock runs fast gives a sample more now and then.
      if (is_fast && is_multiple(10)) frame_.push_back(frame_.empty() ? said.back() : frame_.back());
    });
    Match best;
    for (size_t delay = 0; delay < 1500 && delay + kWindowMs <= said_.size(); ++delay) {
      if (const double likeness = correlate(delay); likeness > best.likeness)
        best = {static_cast<Millis>(delay), likeness};
    }
    return best;
  }

  Phone& speaker = add(0);
  Phone& listener = add(1);
  std::unique_ptr<JitterBuffer> buffer = std::make_unique<JitterBuffer>();
  bool is_fast = false;
  float widest_mouth = 0;
  /// Between two samples that were played. A click is a large one.
  float largest_step = 0;

 private:
  static constexpr size_t kWindowMs = 2000;

  /// A loudness for each millisecond, smoothed over about ten.
  static void note(std::vector<double>& curve, std::span<const float> samples) {
    const double level = std::pow(10.0, decibels_of(samples) / 20);
    curve.push_back(std::lerp(curve.empty() ? 0 : curve.back(), level, 0.1));
  }

  double correlate(size_t delay) const {
    const double* said = &*(said_.end() - static_cast<ptrdiff_t>(kWindowMs + delay));
    const double* played = &*(played_.end() - kWindowMs);
    const auto covariance = [](const double* one, const double* other) {
      double sums[3] = {};
      for (size_t i = 0; i < kWindowMs; i += 4) sums[0] += one[i] * other[i], sums[1] += one[i], sums[2] += other[i];
      return sums[0] - sums[1] * sums[2] * 4 / kWindowMs;
    };
    return covariance(said, played) / std::sqrt(covariance(said, said) * covariance(played, played) + 1e-12);
  }

  void send_frame() {
    Bytes opus(kMaxOpusBytes);
    opus.resize(opus_encode_float(encoder_.get(), frame_.data(), kVoiceFrameSamples, opus.data(), kMaxOpusBytes));
    const float decibels = decibels_of(std::span(frame_).first(kVoiceFrameSamples));
    gate_.passes(decibels) ? speaker.link.speak(decibels, opus) : speaker.link.stay_silent();
    frame_.erase(frame_.begin(), frame_.begin() + kVoiceFrameSamples);
  }

  std::unique_ptr<OpusEncoder, void (*)(OpusEncoder*)> encoder_{
      opus_encoder_create(kVoiceSampleRate, 1, OPUS_APPLICATION_VOIP, nullptr), opus_encoder_destroy};
  std::unique_ptr<OpusDecoder, void (*)(OpusDecoder*)> decoder_{opus_decoder_create(kVoiceSampleRate, 1, nullptr),
                                                                opus_decoder_destroy};
  Gate gate_;
  std::vector<float> speech_;
  size_t position_ = 0;
  std::vector<float> frame_;
  std::vector<double> said_;
  std::vector<double> played_;
  float last_ = 0;
};

// NOLINTNEXTLINE(readability-identifier-naming)
MATCHER_P2(IsHeard, within_ms, likeness, "") {
  *result_listener << "it took " << arg.delay << " ms, with " << arg.likeness;
  return arg.delay <= within_ms && arg.likeness >= likeness;
}

TEST_F(Speech, IsPlayedWholeAndSoonOnAnEvenLine) {
  EXPECT_THAT(speak(4000), IsHeard(55, 0.98));
  for (int i = 0; i < 6; ++i) EXPECT_THAT(speak(2000), IsHeard(55, 0.98));
  EXPECT_GT(widest_mouth, 0.8F);
}

TEST_F(Speech, IsOnlyAFrameLaterInACrowd) {
  for (int i = 0; i < 300; ++i) add(100);
  EXPECT_THAT(speak(5000), IsHeard(70, 0.98));
}

TEST_F(Speech, RidesOut80MsOfJitterAndComesBackDown) {
  speak(4000);
  const float even_step = largest_step;
  listener.jitter = 80;
  speak(2000);
  for (int i = 0; i < 5; ++i) EXPECT_THAT(speak(2000), IsHeard(160, 0.95));
  listener.jitter = 0;
  EXPECT_THAT(speak(5000), IsHeard(55, 0.98));
  EXPECT_LT(largest_step, 2 * even_step);
}

TEST_F(Speech, ComesBackDownAfterAOneSecondStallOfEitherLine) {
  speak(4000);
  for (Phone* stalled : {&listener, &speaker}) {
    stalled->stall(1000);
    EXPECT_THAT(speak(3300), IsHeard(270, 0.8));
    EXPECT_THAT(speak(3000), IsHeard(55, 0.98));
  }
}

TEST_F(Speech, DoesNotFallBehindAMicrophoneWhoseClockRunsFast) {
  is_fast = true;
  EXPECT_THAT(speak(60'000), IsHeard(85, 0.95));
}

TEST(Gates, AnOpenOneFollowsTheLevelAndAPushedOneOnlyItsKey) {
  Gate gate;
  const auto passed = [&](float decibels) {
    return std::ranges::count_if(std::views::iota(0, 50), [&](int) { return gate.passes(decibels); });
  };
  EXPECT_EQ(passed(-55), 0);
  EXPECT_EQ(passed(-30), 50);
  EXPECT_EQ(passed(-55), 20);
  passed(-30);
  gate.set({.is_push_to_talk = true});
  EXPECT_EQ(passed(0), 0);
  gate.set({.is_push_to_talk = true, .is_pressed = true});
  EXPECT_EQ(passed(-80), 50);
  gate.set({.is_push_to_talk = true});
  EXPECT_EQ(passed(0), 5);
}

}  // namespace
}  // namespace dw
