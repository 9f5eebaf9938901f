#pragma once

#include "core/bytes.h"
#include "core/text.h"

namespace dw {

enum class Opcode : uint8_t { Continuation = 0, Text = 1, Binary = 2, Close = 8, Ping = 9, Pong = 10 };

struct SocketFrame {
  Opcode opcode;
  std::string payload;
};

/// A blocking loopback connection that sends exactly what it is told, and reads only when it is told.
/// A read that finds the connection ended throws.
class RawSocket {
 public:
  /// `from` is a loopback address too.
  explicit RawSocket(uint16_t port, const char* from = "127.0.0.1");
  RawSocket(const RawSocket&) = delete;
  ~RawSocket();

  void write(std::string_view bytes) const;
  std::string read(size_t count) const;
  /// A response's status line and headers.
  std::string read_head() const;

  /// Asks for a WebSocket, and gives the response's head. `headers` end in "\r\n".
  std::string upgrade(std::string_view path, std::string_view headers = "") const;
  void write_frame(Opcode opcode, std::string_view payload, bool final = true) const;
  SocketFrame read_frame() const;
  /// Skips to the close frame, and gives "CODE reason".
  std::string read_close() const;

 private:
  uint16_t port_;
  int descriptor_;
};

}  // namespace dw
