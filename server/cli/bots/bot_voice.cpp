#include "cli/bots/bot_voice.h"

#include <opus/opus.h>

#include "core/check.h"
#include "voice/frame.h"

namespace dw {
namespace {

struct EncodedFrame {
  float decibels = 0;
  Bytes opus;
};

/// Four seconds of syllables: a buzz that rises and falls, shaped into vowels. It is encoded once for all bots.
std::vector<EncodedFrame> make_babble() {
  constexpr size_t kFrames = 200;
  constexpr int kHarmonics = 20;
  constexpr float kTurn = 2 * kPi;
  const std::unique_ptr<OpusEncoder, void (*)(OpusEncoder*)> encoder(
      opus_encoder_create(kVoiceSampleRate, 1, OPUS_APPLICATION_VOIP, nullptr), opus_encoder_destroy);
  DW_CHECK(encoder != nullptr);
  opus_encoder_ctl(encoder.get(), OPUS_SET_BITRATE(kVoiceBitrate));
  opus_encoder_ctl(encoder.get(), OPUS_SET_VBR(0));

  std::vector<EncodedFrame> frames;
  float phase = 0;
  for (size_t count = 0; frames.size() < kFrames;) {
    std::array<float, kVoiceFrameSamples> samples{};
    for (float& sample : samples) {
      const float seconds = static_cast<float>(count++) / kVoiceSampleRate;
      const float pitch = 140 + 25 * std::sin(kTurn * 0.75F * seconds);
      const float formant = 750 + 400 * std::sin(kTurn * 1.25F * seconds);
      phase = std::fmod(phase + kTurn * pitch / kVoiceSampleRate, kTurn);
      for (int harmonic = 1; harmonic <= kHarmonics; ++harmonic) {
        const auto multiple = static_cast<float>(harmonic);
        sample += std::sin(multiple * phase) / (1 + JPH::Square((multiple * pitch - formant) / 200));
      }
      sample *= 0.04F * (1.1F + std::sin(kTurn * 4 * seconds));
    }
    Bytes opus(kMaxOpusBytes);
    const int size = opus_encode_float(encoder.get(), samples.data(), kVoiceFrameSamples, opus.data(), kMaxOpusBytes);
    DW_CHECK(size > 0);
    opus.resize(size);
    frames.push_back({decibels_of(samples), std::move(opus)});
  }
  return frames;
}

}  // namespace

void BotVoice::advance(std::string_view room, const std::optional<Digest>& ticket, Millis now) {
  link_.set_ticket(room, ticket);
  link_.advance(now);
}

void BotVoice::talk(Millis now) {
  static const std::vector<EncodedFrame> babble = make_babble();
  for (talk_at_ = talk_at_.value_or(now); *talk_at_ <= now; *talk_at_ += kVoiceFrameMs) {
    const EncodedFrame& frame = babble[next_frame_++ % babble.size()];
    link_.speak(frame.decibels, frame.opus);
  }
}

void BotVoice::set_reading(bool reading) {
  if (socket_) socket_->set_reading(reading);
}

void BotVoice::open_socket(std::string_view path) {
  socket_ = open_(path, {.opened = [this] { link_.socket_opened(now_ms()); },
                         .received =
                             [this](ByteView message) {
                               bytes_down_ += message.size();
                               link_.socket_message(message, now_ms());
                             },
                         .closed = [this](CloseCode, std::string_view) { link_.socket_closed(now_ms()); }});
}

}  // namespace dw
