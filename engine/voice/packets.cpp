#include "voice/packets.h"

#include "core/check.h"
#include "core/overloaded.h"
#include "voice/frame.h"

namespace dw {
namespace {

enum class Kind : uint8_t { Ticket = 1, Frame = 2, Stamp = 3 };

constexpr float kGainSteps = 255;
constexpr float kDirectionSteps = 127;

void put(Bytes& bytes, uint32_t value, int size) {
  for (int i = 0; i < size; ++i) bytes.push_back(static_cast<uint8_t>(value >> 8 * i));
}

void put_rounded(Bytes& bytes, float value) { bytes.push_back(static_cast<uint8_t>(std::lrint(value))); }

uint32_t take(ByteView& bytes, size_t size) {
  uint32_t value = 0;
  for (size_t i = 0; i < size; ++i) value |= uint32_t{bytes[i]} << 8 * i;
  bytes = bytes.subspan(size);
  return value;
}

uint16_t take_short(ByteView& bytes) { return static_cast<uint16_t>(take(bytes, 2)); }

}  // namespace

Bytes encode_voice_message(const VoiceMessage& message) {
  Bytes bytes;
  std::visit(Overloaded{[&](const Digest& ticket) {
                          put(bytes, std::to_underlying(Kind::Ticket), 1);
                          bytes.append_range(ticket.bytes);
                        },
                        [&](const SpokenFrame& frame) {
                          put(bytes, std::to_underlying(Kind::Frame), 1);
                          put(bytes, frame.sequence, 2);
                          put_rounded(bytes, -std::clamp(frame.decibels, kSilentDecibels, 0.0F));
                          bytes.append_range(frame.opus);
                        },
                        [&](VoiceStamp stamp) {
                          put(bytes, std::to_underlying(Kind::Stamp), 1);
                          put(bytes, std::to_underlying(stamp), 2);
                        }},
             message);
  return bytes;
}

Result<VoiceMessage> decode_voice_message(ByteView bytes) {
  const auto kind = static_cast<Kind>(bytes.empty() ? 0 : take(bytes, 1));
  if (Digest ticket; kind == Kind::Ticket && bytes.size() == ticket.bytes.size()) {
    std::ranges::copy(bytes, ticket.bytes.begin());
    return ticket;
  }
  if (kind == Kind::Stamp && bytes.size() == 2) return VoiceStamp{take_short(bytes)};
  if (kind != Kind::Frame || bytes.size() <= 3) return fail(ErrorCode::Invalid, "not a message of a voice socket");
  const SpokenFrame frame{take_short(bytes), -static_cast<float>(take(bytes, 1)), bytes};
  if (frame.opus.size() > kMaxOpusBytes) return fail(ErrorCode::Limit, "a frame has at most ", kMaxOpusBytes, " bytes");
  return frame;
}

void begin_voice_batch(Bytes& batch, VoiceStamp stamp) {
  batch.clear();
  put(batch, std::to_underlying(stamp), 2);
}

void add_to_voice_batch(Bytes& batch, const HeardFrame& frame) {
  DW_CHECK(frame.opus.size() <= kMaxOpusBytes && std::to_underlying(frame.speaker) < 1 << 24);
  put(batch, std::to_underlying(frame.speaker), 3);
  put(batch, frame.sequence, 2);
  const auto& [gain, direction] = frame.hearing;
  put_rounded(batch, gain * kGainSteps);
  for (const float axis : {direction.x, direction.y, direction.z}) put_rounded(batch, axis * kDirectionSteps);
  put(batch, static_cast<uint32_t>(frame.opus.size()), 1);
  batch.append_range(frame.opus);
}

Result<VoiceBatch> decode_voice_batch(ByteView bytes) {
  const auto malformed = [] { return fail(ErrorCode::Invalid, "the server sent a malformed batch of voices"); };
  if (bytes.size() < 2) return malformed();
  VoiceBatch batch{VoiceStamp{take_short(bytes)}, {}};
  const auto axis = [&] { return static_cast<float>(static_cast<int8_t>(take(bytes, 1))) / kDirectionSteps; };
  while (!bytes.empty()) {
    if (bytes.size() < kHeardFrameHeadBytes) return malformed();
    HeardFrame frame{.speaker = PlayerId{take(bytes, 3)},
                     .sequence = take_short(bytes),
                     .hearing = {static_cast<float>(take(bytes, 1)) / kGainSteps, {axis(), axis(), axis()}}};
    const size_t size = take(bytes, 1);
    if (size > bytes.size()) return malformed();
    frame.opus = bytes.first(size);
    bytes = bytes.subspan(size);
    batch.frames.push_back(frame);
  }
  return batch;
}

}  // namespace dw
