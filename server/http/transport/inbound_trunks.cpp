#include "http/transport/inbound_trunks.h"

#include "core/id_index.h"
#include "http/transport/trunk.h"
#include "http/transport/web_socket.h"

namespace dw {
namespace {

class InboundTrunk final : public Trunk {
 public:
  InboundTrunk(EventLoop& loop, Socket socket, std::shared_ptr<const InboundTrunks::Directory> directory,
               std::vector<Pass> passes)
      : Trunk(loop, std::move(socket), End::Server), directory_(std::move(directory)), passes_(std::move(passes)) {}

 private:
  class RelayedPeer final : public Peer {
   public:
    RelayedPeer(std::shared_ptr<InboundTrunk> trunk, ConnectionId channel, std::string_view address)
        : trunk_(std::move(trunk)), channel_(channel), address_(address) {}

    const std::string& address() const override { return address_; }
    void send(ByteView message) override { trunk_->put(Kind::Message, channel_, message); }
    void close(CloseCode code, std::string_view reason) override {
      trunk_->put(Kind::Close, channel_, encode_farewell(code, reason));
    }

   private:
    std::shared_ptr<InboundTrunk> trunk_;
    ConnectionId channel_;
    std::string address_;
  };

  struct Channel {
    PeerHost* host = nullptr;
    ConnectionId connection{};
  };

  void on_record(Kind kind, ConnectionId id, ByteView payload) override {
    const std::optional<size_t> index = ids_.find(id);
    if (!index) return kind == Kind::Open ? open(id, as_text(payload)) : void();
    const auto [host, connection] = channels_[*index];
    if (kind == Kind::Message) host->receive(connection, payload);
    if (kind == Kind::Drop) host->note_drop(as_text(payload));
    if (kind != Kind::End) return;
    ids_.extract(id, channels_);
    host->disconnect(connection);
  }

  void open(ConnectionId id, std::string_view request) {
    const size_t space = request.find(' ');
    PeerHost* host = directory_->find(parse_whole(request.substr(0, space)).value_or(UINT64_MAX));
    if (!host || &host->loop() != &home_) return hang_up();
    const auto self = std::static_pointer_cast<InboundTrunk>(shared_from_this());
    ids_.insert(id, channels_,
                {host, host->connect(std::make_shared<RelayedPeer>(self, id, request.substr(space + 1)))});
  }

  void on_end(const Farewell&) override {
    ids_ = {};
    for (const auto& [host, connection] : std::exchange(channels_, {})) host->disconnect(connection);
  }

  std::shared_ptr<const InboundTrunks::Directory> directory_;
  std::vector<Pass> passes_;
  IdIndex<ConnectionId> ids_;
  std::vector<Channel> channels_;
};

template <class Thing>
size_t number_in(std::vector<Thing*>& things, Thing& thing) {
  const size_t number = std::ranges::find(things, &thing) - things.begin();
  if (number == things.size()) things.push_back(&thing);
  return number;
}

}  // namespace

std::pair<size_t, size_t> InboundTrunks::Directory::numbers_of(PeerHost& host) {
  const std::scoped_lock lock(mutex_);
  return {number_in(loops_, host.loop()), number_in(hosts_, host)};
}

PeerHost* InboundTrunks::Directory::find(uint64_t number) const {
  const std::scoped_lock lock(mutex_);
  return number < hosts_.size() ? hosts_[number] : nullptr;
}

void InboundTrunks::accept(PeerHost& host, boost::asio::ip::tcp::socket& socket, const HttpRequest& upgrade,
                           std::vector<Pass> passes) {
  Result<FramedSocket::Socket> moved = move_socket(socket, host.loop());
  if (!moved) return;
  const auto [thread, room] = directory_->numbers_of(host);
  host.loop().post(
      [trunk = std::make_shared<InboundTrunk>(host.loop(), *std::move(moved), directory_, std::move(passes)),
       answer = opening_handshake(upgrade, concat(kTrunkHeader, ": ", thread, ' ', room, "\r\n"))] {
        trunk->send_raw(answer);
        trunk->start();
      });
}

}  // namespace dw
