#pragma once

#include "cli/remote/client_socket.h"
#include "client/connection/voice_link.h"

namespace dw {

/// A bot's voice socket. It listens as a page does, though it decodes nothing, and may babble without a pause.
class BotVoice final : private VoiceLinkHost {
 public:
  using OpenSocket = std::function<std::unique_ptr<ClientSocket>(std::string_view path, SocketEvents events)>;

  BotVoice(OpenSocket open, uint64_t seed) : open_(std::move(open)), link_(*this, seed), next_frame_(seed) {}

  /// With what its client has been told.
  void advance(std::string_view room, const std::optional<Digest>& ticket, Millis now);
  /// Sends the frames that are due.
  void talk(Millis now);
  void set_reading(bool reading);

  /// WebSocket payload.
  uint64_t bytes_down() const { return bytes_down_; }

 private:
  void open_socket(std::string_view path) override;
  void send(ByteView message) override { socket_->send(message); }
  void close_socket() override { socket_.reset(); }
  void hear(size_t, const HeardFrame&) override {}

  OpenSocket open_;
  std::unique_ptr<ClientSocket> socket_;
  VoiceLink link_;
  uint64_t next_frame_;
  std::optional<Millis> talk_at_;
  uint64_t bytes_down_ = 0;
};

}  // namespace dw
