#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/bytes.h"

namespace dw {

inline constexpr uint16_t kProtocolVersion = 5;

/// The largest message that a client may send.
inline constexpr size_t kMaxClientMessageBytes = 4096;
/// The largest that a room sends: the roster of a full room.
inline constexpr size_t kMaxRoomMessageBytes = size_t{4} << 20;

enum class CloseCode : uint16_t {
  Normal = 1000,
  /// The server is stopping. Reconnect.
  GoingAway = 1001,
  /// Reported by a host when the socket broke without a close frame; never sent.
  Broken = 1006,
  /// The client broke the protocol. Trying again will not help.
  Violation = 1008,
  /// The room is full or cannot store anything, or the client fell behind. Reconnect later.
  TryLater = 1013,
  /// The same player connected again elsewhere.
  Replaced = 4000,
  /// The room does not know the token. Open a new session.
  UnknownToken = 4001,
  /// The client is of another build. Reload.
  WrongBuild = 4002,
  /// The player's journey is kept, but cannot be brought up to this revision. Trying again will not help.
  Stranded = 4003,
  /// The room's owner sent the player away. Only the player may choose to try again.
  Removed = 4004,
};

/// The first byte of every message.
enum class MessageKind : uint8_t { Control = 1, Inputs = 2, Snapshot = 3, Bundle = 4 };

/// An empty message has none of the kinds.
inline MessageKind kind_of(ByteView message) { return MessageKind{message.empty() ? uint8_t{0} : message[0]}; }

/// A hash of the engine's sources. Native and wasm builds of one tree have the same.
std::string_view build_id();

}  // namespace dw
