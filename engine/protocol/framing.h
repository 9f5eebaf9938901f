#pragma once

// What the two directions of control messages share.

#include <algorithm>

#include "core/flatbuffer.h"
#include "core/hash.h"
#include "protocol/messages_generated.h"
#include "protocol/wire.h"

namespace dw {

using Builder = flatbuffers::FlatBufferBuilder;

template <class Table>
Table table_behind(flatbuffers::Offset<Table>);
/// The table that an offset points at, whose traits give its tag in a union.
template <class Offset>
using TableOf = decltype(table_behind(std::declval<Offset>()));

inline wire::Hash to_wire(const Digest& digest) { return {flatbuffers::make_span(digest.bytes)}; }

inline Digest from_wire(const wire::Hash& hash) {
  Digest digest;
  std::copy_n(hash.bytes()->data(), digest.bytes.size(), digest.bytes.begin());
  return digest;
}

template <class Table>
Bytes frame(Builder& builder, flatbuffers::Offset<Table> root, const char* identifier) {
  Bytes bytes = finish(builder, root, identifier);
  bytes.insert(bytes.begin(), static_cast<uint8_t>(MessageKind::Control));
  return bytes;
}

/// The FlatBuffer after the kind, copied so that it is aligned. Empty for another kind of message.
inline Bytes unframe(ByteView message) {
  return kind_of(message) == MessageKind::Control ? to_bytes(message.subspan(1)) : Bytes();
}

}  // namespace dw
