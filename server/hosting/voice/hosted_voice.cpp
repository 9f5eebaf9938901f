#include "hosting/voice/hosted_voice.h"

namespace dw {

HostedVoice::HostedVoice(RoomThread& thread)
    : thread_(thread), timer_(thread.loop, [this] {
        forwarder_.advance(now_ms());
        skipped_ = forwarder_.skipped();
        schedule();
      }) {
  // So that rooms which open together do not all take one thread.
  ++thread_.load;
}

void HostedVoice::set_acoustics(std::shared_ptr<const Acoustics> acoustics) {
  loop().post([this, acoustics = std::move(acoustics)] {
    forwarder_.set_acoustics(acoustics);
    schedule();
  });
}

ConnectionId HostedVoice::connect(std::shared_ptr<Peer> peer) {
  const ConnectionId connection{++last_id_};
  if (peers_.size() >= kMaxVoiceSockets) {
    peer->close(CloseCode::TryLater, "the room has too many connections");
    return connection;
  }
  peers_.add(connection, std::move(peer));
  ++thread_.load;
  ++sockets_;
  forwarder_.connect(connection, now_ms());
  schedule();
  return connection;
}

void HostedVoice::receive(ConnectionId connection, ByteView message) {
  forwarder_.receive(connection, message, now_ms());
  schedule();
}

void HostedVoice::disconnect(ConnectionId connection) {
  if (!peers_.remove(connection)) return;
  --thread_.load;
  --sockets_;
  forwarder_.disconnect(connection);
}

void HostedVoice::send(ConnectionId connection, ByteView message) {
  bytes_sent_ += message.size();
  peers_.send(connection, message);
}

void HostedVoice::close(ConnectionId connection, CloseCode code, std::string_view reason) {
  peers_.close(connection, code, reason);
}

void HostedVoice::schedule() {
  peers_.flush();
  if (const std::optional<Millis> wake = forwarder_.next_wake()) timer_.set(*wake);
}

}  // namespace dw
