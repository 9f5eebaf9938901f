#pragma once

#include <optional>

#include "core/error.h"
#include "protocol/wire.h"

namespace dw {

// WebSocket framing (RFC 6455), with no extensions.

enum class FrameKind : uint8_t { Continuation = 0, Text = 1, Binary = 2, Close = 8, Ping = 9, Pong = 10 };

/// A client masks what it sends, and a server does not.
void append_frame(Bytes& out, FrameKind kind, ByteView payload, std::optional<uint32_t> mask);

/// Of the one that `frames` begins with, which append_frame() wrote.
size_t size_of_frame(ByteView frames);

struct FrameHeader;

struct Farewell {
  CloseCode code = CloseCode::Normal;
  std::string reason;
};

/// A close frame's payload. The reason is cut to fit.
Bytes encode_farewell(CloseCode code, std::string_view reason);
Farewell decode_farewell(ByteView payload);

/// What a server answers to a client's Sec-WebSocket-Key.
std::string accept_key(std::string_view key);

/// Turns a stream of frames into whole messages and control frames.
class FrameReader {
 public:
  struct Message {
    FrameKind kind = FrameKind::Binary;
    /// Valid until the next call.
    ByteView payload;
  };

  FrameReader(bool masked, size_t max_message_bytes) : masked_(masked), max_message_bytes_(max_message_bytes) {}

  /// Takes whole frames from the front of `bytes`, unmasking them in place. Nothing if it needs more. A frame that is
  /// too large fails as soon as its header is there, and after any failure the stream cannot be followed.
  Result<std::optional<Message>> next(std::span<uint8_t>& bytes);

 private:
  Result<> check(const FrameHeader& header) const;

  bool masked_;
  size_t max_message_bytes_;
  /// Of a message whose last fragment has yet to come.
  std::optional<FrameKind> unfinished_;
  Bytes fragments_;
};

}  // namespace dw
