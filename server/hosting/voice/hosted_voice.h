#pragma once

#include <atomic>

#include "hosting/rooms/peer_table.h"
#include "hosting/rooms/room_threads.h"
#include "voice/forwarder.h"

namespace dw {

/// Of one room: its most players, and as many again that have yet to show a ticket or are on their way out.
inline constexpr size_t kMaxVoiceSockets = 32'768;

/// Since this process opened the room.
struct VoiceMetrics {
  uint64_t sockets = 0;
  uint64_t bytes_sent = 0;
  /// As Forwarder::skipped().
  uint64_t skipped = 0;
};

/// Runs a room's Forwarder and its voice sockets, on another thread than the room's.
class HostedVoice final : public PeerHost, private ForwarderHost {
 public:
  explicit HostedVoice(RoomThread& thread);

  // From any thread.
  void set_acoustics(std::shared_ptr<const Acoustics> acoustics);
  VoiceMetrics metrics() const { return {sockets_, bytes_sent_, skipped_}; }

  EventLoop& loop() override { return thread_.loop; }
  ConnectionId connect(std::shared_ptr<Peer> peer) override;
  void receive(ConnectionId connection, ByteView message) override;
  void note_drop(std::string_view) override {}
  void disconnect(ConnectionId connection) override;

 private:
  void send(ConnectionId connection, ByteView message) override;
  void close(ConnectionId connection, CloseCode code, std::string_view reason) override;
  void schedule();

  RoomThread& thread_;
  Timer timer_;
  std::atomic<uint64_t> sockets_ = 0;
  std::atomic<uint64_t> bytes_sent_ = 0;
  std::atomic<uint64_t> skipped_ = 0;

  // Only for that thread.
  Forwarder forwarder_{*this};
  uint64_t last_id_ = 0;
  PeerTable peers_;
};

}  // namespace dw
