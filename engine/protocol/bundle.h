#pragma once

#include "core/error.h"
#include "protocol/wire.h"

namespace dw {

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
