#pragma once

#include "core/error.h"
#include "core/limits.h"
#include "presentation/records.h"

namespace dw {

/// A quantized half turn may decode to a hair over π.
inline constexpr float kMaxActorYaw = kPi + 1e-5F;
/// Whole milliseconds are exact up to here.
inline constexpr Millis kMaxStampTime = 0x1p53;
inline constexpr size_t kMaxHiddenObjects = kMaxItems;

bool is_actor_position(const Float3& position);

/// Checks all that can be checked without knowing the records before it.
Result<> validate_record(const Record& record);

}  // namespace dw
