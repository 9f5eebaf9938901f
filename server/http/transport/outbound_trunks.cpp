#include "http/transport/outbound_trunks.h"

#include "hosting/rooms/peer_table.h"
#include "http/transport/trunk.h"

namespace dw {

class OutboundTrunks::Line final : public Trunk {
 public:
  /// One of the rooms that it leads to.
  class Room final : public PeerHost {
   public:
    Room(std::shared_ptr<Line> line, std::string_view number) : line_(std::move(line)), number_(number) {}

    EventLoop& loop() override { return line_->home_; }
    ConnectionId connect(std::shared_ptr<Peer> peer) override {
      return channel_ = line_->open(number_, std::move(peer));
    }
    void receive(ConnectionId channel, ByteView message) override { line_->put(Kind::Message, channel, message); }
    void note_drop(std::string_view reason) override { line_->put(Kind::Drop, channel_, as_bytes(reason)); }
    void disconnect(ConnectionId channel) override { line_->forget(channel); }

   private:
    std::shared_ptr<Line> line_;
    std::string number_;
    ConnectionId channel_{};
  };

  Line(const Relayed& target, Socket socket, std::vector<Pass> passes)
      : Trunk(target.thread.loop, std::move(socket), End::Client),
        thread_(target.thread),
        is_alive_(target.is_alive),
        passes_(std::move(passes)),
        watch_(home_, [this] { check(); }) {}

  /// From any thread.
  bool is_open() const { return is_open_; }

  void begin() {
    start();
    check();
  }

 private:
  ConnectionId open(std::string_view room, std::shared_ptr<Peer> peer) {
    const ConnectionId channel{++last_channel_};
    if (!is_open_) return peer->close(CloseCode::TryLater, kUnanswered), channel;
    put(Kind::Open, channel, as_bytes(concat(room, ' ', peer->address())));
    peers_.add(channel, std::move(peer));
    ++thread_.load;
    return channel;
  }

  void forget(ConnectionId channel) {
    if (!peers_.remove(channel)) return;
    --thread_.load;
    put(Kind::End, channel);
  }

  void on_message(ByteView message) override {
    Trunk::on_message(message);
    peers_.flush();
  }

  void on_record(Kind kind, ConnectionId channel, ByteView payload) override {
    if (kind == Kind::Message) return peers_.send(channel, payload);
    const Farewell farewell = decode_farewell(payload);
    peers_.close(channel, farewell.code, farewell.reason);
  }

  void on_end(const Farewell&) override {
    is_open_ = false;
    thread_.load -= peers_.size();
    peers_.close_all(CloseCode::TryLater, kUnanswered);
  }

  void check() { is_alive_() ? watch_.set(now_ms() + kRelayCheckMs) : hang_up(); }

  RoomThread& thread_;
  std::function<bool()> is_alive_;
  std::vector<Pass> passes_;
  Timer watch_;
  PeerTable peers_;
  uint64_t last_channel_ = 0;
  std::atomic<bool> is_open_ = true;
};

std::shared_ptr<PeerHost> OutboundTrunks::join(const Relayed& target, std::string_view trunk_header,
                                               boost::asio::ip::tcp::socket& socket, std::vector<Pass> socket_passes) {
  const std::vector<std::string_view> numbers = split(trunk_header, ' ');
  std::erase_if(lines_, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<Line>& known = lines_[concat(target.id, ' ', numbers.front())];
  std::shared_ptr<Line> line = known.lock();
  if (!line || !line->is_open()) {
    Result<FramedSocket::Socket> moved = move_socket(socket, target.thread.loop);
    if (!moved) return nullptr;
    known = line = std::make_shared<Line>(target, *std::move(moved), std::move(socket_passes));
    target.thread.loop.post([line] { line->begin(); });
  }
  return std::make_shared<Line::Room>(std::move(line), numbers.back());
}

}  // namespace dw
