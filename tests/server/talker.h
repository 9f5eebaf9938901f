#pragma once

#include "scripted_player.h"
#include "voice/packets.h"

namespace dw {

/// A ScriptedPlayer whose microphone is on, with its voice socket.
class Talker : public ScriptedPlayer {
 public:
  Talker(uint16_t port, const std::string& token, const std::string& room)
      : ScriptedPlayer(port, token, room), voice(port) {
    say(MicrophoneSwitch{true});
    VoiceStanding standing;
    while (!standing.ticket) standing = await<VoiceStanding>();
    if (const std::string head = voice.upgrade(concat("/room/", room, "/voice")); !head.contains(" 101 "))
      throw std::runtime_error(head);
    send(*standing.ticket);
    voice.read_frame();
    // Its ticket may be from before the room had its switch. The room looks again within 30 ms, and a tick follows.
    for (const Millis switched = now(); now() < switched + 100;) continue;
  }

  /// The server never looks into a frame, so words will do for Opus.
  void speak(std::string_view words) { send(SpokenFrame{sequence_++, -20, as_bytes(words)}); }

  /// The next frame, as "PLAYER words".
  std::string listen() {
    while (frames_.empty()) {
      const std::string payload = voice.read_frame().payload;
      const VoiceBatch batch = decode_voice_batch(as_bytes(payload)).value();
      send(batch.stamp);
      for (const HeardFrame& frame : batch.frames)
        frames_.push_back(concat(std::to_underlying(frame.speaker), ' ', as_text(frame.opus)));
    }
    const std::string frame = frames_.front();
    frames_.pop_front();
    return frame;
  }

  /// The room's time. By then it has done all that it was told before.
  Millis now() const { return say(Ping{}), await<Pong>().room_time; }

  RawSocket voice;

 private:
  void send(const VoiceMessage& message) const {
    voice.write_frame(Opcode::Binary, as_text(encode_voice_message(message)));
  }

  uint16_t sequence_ = 0;
  std::deque<std::string> frames_;
};

}  // namespace dw
