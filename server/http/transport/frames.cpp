#include "http/transport/frames.h"

#include <boost/hash2/sha1.hpp>

#include "base/secrets.h"

namespace dw {
namespace {

constexpr uint8_t kFinalBit = 0x80;
constexpr uint8_t kReservedBits = 0x70;
constexpr uint8_t kControlBit = 0x08;
constexpr uint8_t kMaskedBit = 0x80;
/// The two sizes above this say that the real one follows, in 2 or 8 bytes.
constexpr size_t kMaxShortSize = 125;
constexpr size_t kMaskBytes = 4;

void append_big_endian(Bytes& out, uint64_t value, size_t bytes) {
  while (bytes-- > 0) out.push_back(static_cast<uint8_t>(value >> 8 * bytes));
}

uint64_t read_big_endian(ByteView bytes) {
  uint64_t value = 0;
  for (const uint8_t byte : bytes) value = value << 8 | byte;
  return value;
}

/// The mask is the four bytes before the payload.
void toggle_mask(std::span<uint8_t> mask_and_payload) {
  for (size_t i = kMaskBytes; i < mask_and_payload.size(); ++i) mask_and_payload[i] ^= mask_and_payload[i % kMaskBytes];
}

}  // namespace

//  final  reserved  kind | masked  size | longer size    mask        payload
//  1      3         4    | 1       7    | 0, 16 or 64    0 or 32
void append_frame(Bytes& out, FrameKind kind, ByteView payload, std::optional<uint32_t> mask) {
  const size_t size = payload.size();
  const size_t size_bytes = size <= kMaxShortSize ? 0 : size <= UINT16_MAX ? 2 : 8;
  const size_t short_size = size_bytes == 0 ? size : kMaxShortSize + (size_bytes == 2 ? 1 : 2);
  out.push_back(kFinalBit | std::to_underlying(kind));
  out.push_back(static_cast<uint8_t>(short_size | (mask ? kMaskedBit : 0)));
  append_big_endian(out, size, size_bytes);
  if (mask) append_big_endian(out, *mask, kMaskBytes);
  out.insert(out.end(), payload.begin(), payload.end());
  if (mask) toggle_mask(std::span(out).last(kMaskBytes + size));
}

struct FrameHeader {
  uint8_t first = 0;
  bool masked = false;
  uint64_t payload_bytes = 0;
  /// With the mask.
  size_t bytes = 0;

  static std::optional<FrameHeader> read(ByteView stream) {
    if (stream.size() < 2) return std::nullopt;
    const size_t short_size = stream[1] & ~kMaskedBit;
    const size_t size_bytes = short_size <= kMaxShortSize ? 0 : short_size == kMaxShortSize + 1 ? 2 : 8;
    if (stream.size() < 2 + size_bytes) return std::nullopt;
    const bool masked = (stream[1] & kMaskedBit) != 0;
    return FrameHeader{stream[0], masked, size_bytes == 0 ? short_size : read_big_endian(stream.subspan(2, size_bytes)),
                       2 + size_bytes + (masked ? kMaskBytes : 0)};
  }

  FrameKind kind() const { return static_cast<FrameKind>(first & ~(kFinalBit | kReservedBits)); }
  bool is_final() const { return (first & kFinalBit) != 0; }
  bool is_control() const { return (first & kControlBit) != 0; }
};

size_t size_of_frame(ByteView frames) {
  const FrameHeader header = FrameHeader::read(frames).value();
  return header.bytes + header.payload_bytes;
}

Bytes encode_farewell(CloseCode code, std::string_view reason) {
  Bytes payload;
  append_big_endian(payload, std::to_underlying(code), 2);
  payload.append_range(as_bytes(truncate_utf8(reason, kMaxShortSize - 2)));
  return payload;
}

Farewell decode_farewell(ByteView payload) {
  if (payload.size() < 2) return {};
  return {static_cast<CloseCode>(read_big_endian(payload.first(2))), std::string(as_text(payload.subspan(2)))};
}

std::string accept_key(std::string_view key) {
  const std::string salted = concat(key, "258EAFA5-E914-47DA-95CA-C5AB0DC85B11");
  boost::hash2::sha1_160 hash;
  hash.update(salted.data(), salted.size());
  const auto digest = hash.result();
  return to_base64({digest.data(), digest.size()});
}

Result<> FrameReader::check(const FrameHeader& header) const {
  const FrameKind kind = header.kind();
  const bool fits_here =
      header.is_control() ? kind <= FrameKind::Pong && header.is_final() && header.payload_bytes <= kMaxShortSize
                          : kind <= FrameKind::Binary && (kind == FrameKind::Continuation) == unfinished_.has_value();
  if (!fits_here || header.masked != masked_ || (header.first & kReservedBits) != 0) {
    return fail(ErrorCode::Invalid, "a malformed WebSocket frame");
  }
  if (!header.is_control() && header.payload_bytes > max_message_bytes_ - (unfinished_ ? fragments_.size() : 0)) {
    return fail(ErrorCode::Limit, "a message may have at most ", max_message_bytes_, " bytes");
  }
  return {};
}

Result<std::optional<FrameReader::Message>> FrameReader::next(std::span<uint8_t>& bytes) {
  while (const std::optional<FrameHeader> header = FrameHeader::read(bytes)) {
    DW_TRY(check(*header));
    if (bytes.size() < header->bytes + header->payload_bytes) break;
    if (masked_) toggle_mask(bytes.subspan(header->bytes - kMaskBytes, kMaskBytes + header->payload_bytes));
    const ByteView payload = bytes.subspan(header->bytes, header->payload_bytes);
    bytes = bytes.subspan(header->bytes + payload.size());

    if (header->kind() != FrameKind::Continuation) {
      if (header->is_final()) return Message{header->kind(), payload};
      unfinished_ = header->kind();
      fragments_.clear();
    }
    fragments_.append_range(payload);
    if (header->is_final()) return Message{*std::exchange(unfinished_, std::nullopt), fragments_};
  }
  return std::nullopt;
}

}  // namespace dw
