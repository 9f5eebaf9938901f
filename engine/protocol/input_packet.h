#pragma once

#include <array>

#include "core/bit_stream.h"
#include "core/error.h"
#include "core/time.h"
#include "simulation/motion/input.h"

namespace dw {

inline constexpr size_t kInputsPerPacket = 3;

/// Inputs for consecutive ticks. It is all that a client can say about its own motion.
struct InputPacket {
  uint64_t epoch = 0;
  Tick first_tick = 0;
  /// From 1 to kInputsPerPacket; fewer only before a skip.
  uint8_t count = 0;
  std::array<Input, kInputsPerPacket> inputs{};

  bool operator==(const InputPacket&) const = default;
};

/// The bytes are the writer's.
ByteView encode_inputs(const InputPacket& packet, BitWriter& writer);
Result<InputPacket> decode_inputs(ByteView bytes);

}  // namespace dw
