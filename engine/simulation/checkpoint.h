#pragma once

#include "simulation/simulation.h"

namespace dw {

inline constexpr size_t kMaxCheckpointBytes = size_t{1} << 20;
inline constexpr uint16_t kActorVersion = 1;

/// Every bit of a simulation, with only the travelers who are in it now. ErrorCode::Limit if it is too large.
Result<Bytes> encode_checkpoint(const Simulation& simulation);

/// A simulation that continues exactly as the original would. ErrorCode::Incompatible under any other content.
Result<Simulation> restore_checkpoint(ByteView bytes, std::shared_ptr<const Content> content);

}  // namespace dw
