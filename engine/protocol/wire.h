#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/bytes.h"
#include "core/error.h"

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

// Several messages to a client as one, so that they share a write.
//
//  kind  size     message  size     message  ...
//  1     2 bytes           2 bytes

inline constexpr size_t kMaxBundledMessageBytes = UINT16_MAX;

inline void add_to_bundle(Bytes& bundle, ByteView message) {
  if (bundle.empty()) bundle.push_back(std::to_underlying(MessageKind::Bundle));
  bundle.insert(bundle.end(), {static_cast<uint8_t>(message.size()), static_cast<uint8_t>(message.size() >> 8)});
  bundle.insert(bundle.end(), message.begin(), message.end());
}

/// Calls `handle` with the message, or with each that it bundles, until one fails.
template <class Handle>
Result<> unbundle(ByteView message, Handle handle) {
  if (kind_of(message) != MessageKind::Bundle) return handle(message);
  for (ByteView rest = message.subspan(1); !rest.empty();) {
    const size_t size = rest.size() < 2 ? 0 : rest[0] + (size_t{rest[1]} << 8);
    if (size + 2 > rest.size()) return fail(ErrorCode::Invalid, "a malformed bundle");
    DW_TRY(handle(rest.subspan(2, size)));
    rest = rest.subspan(size + 2);
  }
  return {};
}

}  // namespace dw
