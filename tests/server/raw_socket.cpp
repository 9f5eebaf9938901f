#include "raw_socket.h"

#include <stdexcept>

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

namespace dw {
namespace {

constexpr timeval kPatience{.tv_sec = 90};

size_t from_big_endian(std::string_view bytes) {
  size_t number = 0;
  for (const uint8_t byte : as_bytes(bytes)) number = number << 8 | byte;
  return number;
}

}  // namespace

RawSocket::RawSocket(uint16_t port, const char* from)
    : port_(port), descriptor_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  setsockopt(descriptor_, SOL_SOCKET, SO_RCVTIMEO, &kPatience, sizeof kPatience);
  const sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  const sockaddr_in source{.sin_family = AF_INET, .sin_addr = {inet_addr(from)}};
  if (bind(descriptor_, reinterpret_cast<const sockaddr*>(&source), sizeof source) != 0 ||
      connect(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw std::runtime_error("cannot connect");
  }
}

RawSocket::~RawSocket() { close(descriptor_); }

void RawSocket::write(std::string_view bytes) const {
  if (send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL) < 0) throw std::runtime_error("cannot write");
}

std::string RawSocket::read(size_t count) const {
  std::string bytes(count, '\0');
  for (size_t filled = 0; filled < count;) {
    const ssize_t got = recv(descriptor_, bytes.data() + filled, count - filled, 0);
    if (got <= 0) throw std::runtime_error(got < 0 && errno == EAGAIN ? "nothing came" : "the connection ended");
    filled += got;
  }
  return bytes;
}

std::string RawSocket::read_head() const {
  std::string head;
  while (!head.ends_with("\r\n\r\n")) head += read(1);
  return head;
}

std::string RawSocket::upgrade(std::string_view path, std::string_view headers) const {
  write(concat("GET ", path, " HTTP/1.1\r\nHost: 127.0.0.1:", port_,
               "\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n",
               "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n", headers, "\r\n"));
  return read_head();
}

void RawSocket::write_frame(Opcode opcode, std::string_view payload, bool final) const {
  constexpr size_t kHighBit = 0x80;
  std::string frame = {static_cast<char>((final ? kHighBit : 0) | static_cast<size_t>(opcode)),
                       static_cast<char>(kHighBit | std::min<size_t>(payload.size(), 126))};
  if (payload.size() >= 126) frame += {static_cast<char>(payload.size() >> 8), static_cast<char>(payload.size())};
  // A mask of zeros changes nothing.
  write(concat(frame, std::string(4, '\0'), payload));
}

SocketFrame RawSocket::read_frame() const {
  const std::string head = read(2);
  size_t length = head[1] & 0x7F;
  if (length >= 126) length = from_big_endian(read(length == 126 ? 2 : 8));
  return {static_cast<Opcode>(head[0] & 0x0F), read(length)};
}

std::string RawSocket::read_close() const {
  SocketFrame frame = read_frame();
  while (frame.opcode != Opcode::Close) frame = read_frame();
  return concat(from_big_endian(frame.payload.substr(0, 2)), ' ', frame.payload.substr(2));
}

}  // namespace dw
