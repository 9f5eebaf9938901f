// The module of the voice's worker. modules.ts describes it.

#include <emscripten/bind.h>

#include "client/connection/voice_link.h"
#include "voice/frame.h"
#include "voice/gate.h"

namespace dw {
namespace {

using Js = emscripten::val;

Js view_of(ByteView bytes) { return Js(emscripten::typed_memory_view(bytes.size(), bytes.data())); }

class Voice final : private VoiceLinkHost {
 public:
  Voice(Js host, uint32_t seed) : host_(std::move(host)), link_(*this, seed) {}

  void set_ticket(const std::string& room, const std::string& ticket) {
    link_.set_ticket(room, Digest::from_hex(ticket));
  }
  void advance(Millis now) { link_.advance(now); }
  void socket_opened(Millis now) { link_.socket_opened(now); }
  void socket_message(const std::string& bytes, Millis now) { link_.socket_message(as_bytes(bytes), now); }
  void socket_closed(Millis now) { link_.socket_closed(now); }
  bool is_connected() const { return link_.is_connected(); }

  void set_gate(bool is_push_to_talk, bool is_pressed, float threshold) {
    gate_.set({is_push_to_talk, is_pressed, threshold});
  }
  void restart_speech() { link_.restart_speech(); }

  bool speak(float decibels, const std::string& opus) {
    const bool passes = gate_.passes(decibels);
    passes ? link_.speak(decibels, as_bytes(opus)) : link_.stay_silent();
    return passes && link_.is_connected();
  }

 private:
  void open_socket(std::string_view path) override { host_.call<void>("openSocket", std::string(path)); }
  void send(ByteView message) override { host_.call<void>("send", view_of(message)); }
  void close_socket() override { host_.call<void>("closeSocket"); }

  void hear(size_t lane, const HeardFrame& frame) override {
    const auto& [gain, direction] = frame.hearing;
    Js heard = Js::object();
    heard.set("lane", lane);
    heard.set("speaker", std::to_underlying(frame.speaker));
    heard.set("sequence", frame.sequence);
    heard.set("gain", gain);
    heard.set("direction", Js::array(std::vector{direction.x, direction.y, direction.z}));
    host_.call<void>("hear", heard, view_of(frame.opus));
  }

  Js host_;
  VoiceLink link_;
  Gate gate_;
};

float measure(const Js& samples) { return decibels_of(emscripten::convertJSArrayToNumberVector<float>(samples)); }

}  // namespace

EMSCRIPTEN_BINDINGS(voice) {
  emscripten::function("decibelsOf", &measure);
  emscripten::function("mouthAt", &mouth_at);
  emscripten::class_<Voice>("Voice")
      .constructor<Js, uint32_t>()
      .function("setTicket", &Voice::set_ticket)
      .function("advance", &Voice::advance)
      .function("socketOpened", &Voice::socket_opened)
      .function("socketMessage", &Voice::socket_message)
      .function("socketClosed", &Voice::socket_closed)
      .function("isConnected", &Voice::is_connected)
      .function("setGate", &Voice::set_gate)
      .function("restartSpeech", &Voice::restart_speech)
      .function("speak", &Voice::speak);
}

}  // namespace dw
