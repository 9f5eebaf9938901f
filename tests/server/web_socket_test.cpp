#include <atomic>
#include <latch>

#include "http/transport/listener.h"
#include "program.h"
#include "raw_socket.h"

namespace dw {
namespace {

using testing::StartsWith;

/// The real listener with short limits, before a host that echoes each message, or answers "flood" with 64 MiB.
class WebSockets : public testing::Test, private HttpHandler, private PeerHost {
 protected:
  /// Before any destructor, since the thread makes virtual calls on this.
  void TearDown() override {
    loop_.stop();
    thread_ = {};
  }

  uint16_t listen(const SocketLimits& limits) {
    listener_->serve(*this, {.sockets = limits});
    const uint16_t port = listener_->port();
    thread_ = std::jthread([this] { loop_.run(); });
    return port;
  }

  void await_disconnect(const std::function<void()>& meanwhile = [] {}) {
    wait_until("the host hears of the end", [&] { return meanwhile(), disconnects_ > 0; });
    EXPECT_EQ(disconnects_, 1);
  }

  /// The host finds all that happened in `meanwhile` at one look.
  void while_busy(const std::function<void()>& meanwhile) {
    loop_.post([this] {
      busy_.count_down();
      free_.wait();
    });
    busy_.wait();
    meanwhile();
    free_.count_down();
  }

 private:
  void admit(const HttpRequest&, std::function<void(Admission)> decide) override {
    decide(static_cast<PeerHost*>(this));
  }

  EventLoop& loop() override { return loop_; }
  ConnectionId connect(std::shared_ptr<Peer> peer) override {
    peer_ = std::move(peer);
    return {};
  }
  void receive(ConnectionId, ByteView message) override {
    if (as_text(message) != "flood") return peer_->send(message);
    const Bytes block(64 << 10);
    for (int i = 0; i < 1024; ++i) peer_->send(block);
  }
  void note_drop(std::string_view) override {}
  void disconnect(ConnectionId) override { ++disconnects_; }

  EventLoop loop_{EventLoop::Traffic::Crowd};
  std::unique_ptr<Listener> listener_ = must(Listener::bind(loop_, "127.0.0.1", 0));
  std::shared_ptr<Peer> peer_;
  std::atomic<int> disconnects_ = 0;
  std::latch busy_{1};
  std::latch free_{1};
  std::jthread thread_;
};

TEST_F(WebSockets, MessagesArriveWholeUpToTheLimit) {
  const RawSocket socket(listen({}));
  socket.upgrade("/");
  const std::string half(kMaxClientMessageBytes / 2, 'x');
  socket.write_frame(Opcode::Binary, half, false);
  socket.write_frame(Opcode::Continuation, half);
  socket.write_frame(Opcode::Text, "text");
  EXPECT_EQ(socket.read_frame().payload, half + half);
  EXPECT_EQ(socket.read_frame().payload, "");

  socket.write_frame(Opcode::Binary, half, false);
  socket.write_frame(Opcode::Continuation, half + "x");
  EXPECT_EQ(socket.read_close(), "1008 a message may have at most 4096 bytes");
  await_disconnect();
}

TEST_F(WebSockets, APingIsAnsweredAndACloseIsEchoedBeforeTheConnectionEnds) {
  const RawSocket socket(listen({}));
  socket.upgrade("/");
  socket.write_frame(Opcode::Ping, "there?");
  const SocketFrame pong = socket.read_frame();
  EXPECT_EQ(pong.opcode, Opcode::Pong);
  EXPECT_EQ(pong.payload, "there?");
  socket.write_frame(Opcode::Close, "");
  EXPECT_EQ(socket.read_close(), "1000 ");
  EXPECT_THAT([&] { socket.read(1); }, testing::ThrowsMessage<std::runtime_error>(StartsWith("the connection ended")));
  await_disconnect();
}

TEST_F(WebSockets, AnImproperHandshakeIsRefusedWithTheCause) {
  const uint16_t port = listen({});
  const auto answer_to = [&](std::string_view headers) {
    const RawSocket socket(port);
    socket.write(
        concat("GET / HTTP/1.1\r\nUpgrade: websocket\r\nConnection: keep-alive, Upgrade\r\n", headers, "\r\n"));
    return socket.read_head();
  };
  const std::string key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
  EXPECT_THAT(answer_to("Sec-WebSocket-Version: 13\r\n"), StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(answer_to(key + "Sec-WebSocket-Version: 8\r\n"), StartsWith("HTTP/1.1 426"));
  EXPECT_THAT(answer_to(key + "Sec-WebSocket-Version: 13\r\n"), StartsWith("HTTP/1.1 101"));
}

TEST_F(WebSockets, AClientThatStopsReadingIsClosedWithTheReason) {
  const RawSocket socket(listen({.handshake_timeout_ms = kPatienceSeconds * 1000}));
  socket.upgrade("/");
  socket.write_frame(Opcode::Binary, "flood");
  await_disconnect();
  EXPECT_EQ(socket.read_close(), "1013 the connection fell too far behind");
}

TEST_F(WebSockets, OneThatTalksButTakesNothingIsClosedLongBeforeItsQueueIsFull) {
  const RawSocket socket(
      listen({.max_queued_bytes = SIZE_MAX, .max_blocked_ms = 200, .handshake_timeout_ms = kPatienceSeconds * 1000}));
  socket.upgrade("/");
  socket.write_frame(Opcode::Binary, "flood");
  await_disconnect([&] { socket.write_frame(Opcode::Binary, "still here"); });
  EXPECT_EQ(socket.read_close(), "1013 the connection fell too far behind");
}

TEST_F(WebSockets, AClientThatNeverAnswersTheCloseIsCutOff) {
  const RawSocket socket(listen({.handshake_timeout_ms = 500}));
  socket.upgrade("/");
  socket.write_frame(Opcode::Binary, "flood");
  // One that read at once might keep up.
  await_disconnect();
  EXPECT_THAT(socket.read_close(), StartsWith("1013"));
  EXPECT_THAT([&] { socket.read(1); }, testing::ThrowsMessage<std::runtime_error>(StartsWith("the connection ended")));
}

TEST_F(WebSockets, AResetThatComesWithTheLastMessageIsNoticed) {
  std::optional<RawSocket> socket(listen({.idle_timeout_ms = 10 * kPatienceSeconds * 1000}));
  socket->upgrade("/");
  socket->write_frame(Opcode::Binary, "the first");
  // Closing with some of the echo unread resets the connection.
  socket->read(1);
  while_busy([&] {
    socket->write_frame(Opcode::Binary, "the last");
    socket.reset();
  });
  await_disconnect();
}

TEST_F(WebSockets, ASilentClientIsPingedAndThenDropped) {
  const RawSocket socket(listen({.idle_timeout_ms = 400}));
  socket.upgrade("/");
  EXPECT_EQ(socket.read_frame().opcode, Opcode::Ping);
  await_disconnect();
}

}  // namespace
}  // namespace dw
