// The module of the audio thread: a jitter buffer for each lane. modules.ts describes it.

#include <emscripten/em_macros.h>

#include "client/connection/voice_link.h"
#include "voice/jitter_buffer.h"

namespace {

constinit std::array<dw::JitterBuffer, dw::kVoiceLanes> lanes;
constinit std::array<float, dw::kVoiceFrameSamples> scratch{};

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE float* samples() { return scratch.data(); }
EMSCRIPTEN_KEEPALIVE void reset(size_t lane) { lanes[lane].reset(); }
EMSCRIPTEN_KEEPALIVE void push(size_t lane, uint16_t sequence, float gain) {
  lanes[lane].push(sequence, scratch, gain);
}

EMSCRIPTEN_KEEPALIVE float pull(size_t lane, size_t count) {
  lanes[lane].pull(std::span(scratch).first(count));
  return lanes[lane].mouth();
}
}
