#include "protocol/input_packet.h"

#include "protocol/wire.h"

namespace dw {
namespace {}  // namespace

//  kind  epoch  first tick  count | heading  throttle  run  jump  paused  more [ faces [ facing ]  cue  seat ] | ...
//  8     var    var         2     | 12       4         1    1     1       1      1       12        var  var    |
ByteView encode_inputs(const InputPacket& packet, BitWriter& writer) {
  writer.clear();
  writer.bits(static_cast<uint8_t>(MessageKind::Inputs), 8);
  writer.varying(packet.epoch, 7);
  writer.varying(packet.first_tick, 12);
  writer.bits(packet.count, 2);
  for (const Input& input : std::span(packet.inputs).first(packet.count)) {
    writer.bits(input.heading, Input::kHeadingBits);
    writer.bits(input.throttle, Input::kThrottleBits);
    writer.flag(input.run);
    writer.flag(input.jump);
    writer.flag(input.paused);
    const bool has_more = input.facing || input.cue != CueKey{} || input.seat != BodyKey{};
    writer.flag(has_more);
    if (!has_more) continue;
    writer.flag(input.facing.has_value());
    if (input.facing) writer.bits(*input.facing, Input::kHeadingBits);
    writer.varying(std::to_underlying(input.cue), 4);
    writer.varying(std::to_underlying(input.seat), 4);
  }
  return writer.bytes();
}

Result<InputPacket> decode_inputs(ByteView bytes) {
  BitReader reader(bytes);
  reader.bits(8);
  InputPacket packet;
  packet.epoch = reader.varying(7);
  packet.first_tick = reader.varying(12);
  packet.count = static_cast<uint8_t>(reader.bits(2));
  for (Input& input : std::span(packet.inputs).first(packet.count)) {
    input.heading = static_cast<uint16_t>(reader.bits(Input::kHeadingBits));
    input.throttle = static_cast<uint8_t>(reader.bits(Input::kThrottleBits));
    input.run = reader.flag();
    input.jump = reader.flag();
    input.paused = reader.flag();
    if (!reader.flag()) continue;
    if (reader.flag()) input.facing = static_cast<uint16_t>(reader.bits(Input::kHeadingBits));
    input.cue = CueKey{static_cast<uint32_t>(reader.varying(4))};
    input.seat = BodyKey{static_cast<uint32_t>(reader.varying(4))};
  }
  if (kind_of(bytes) != MessageKind::Inputs || !reader.finished() || packet.count == 0 ||
      packet.first_tick > kLastTick) {
    return fail(ErrorCode::Invalid, "a malformed input packet");
  }
  return packet;
}

}  // namespace dw
