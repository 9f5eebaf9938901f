#pragma once

#include <cstddef>

namespace dw {

/// Each client has its turn once in so many rounds of snapshots, a share of them in each. It is then brought up to date
/// on all that is distant, and what is near to it is chosen afresh.
inline constexpr size_t kRoundsPerTurn = 5;

/// Metres within which all is told each round.
inline constexpr float kNearRange = 30;
/// Instead, while the room is strained. Travelers are distant only then, and once they are, stay so for a whole turn.
inline constexpr float kStrainedNearRange = 8;
/// Metres that a runner covers between its turns. What is up to two of these beyond the range is not yet distant.
inline constexpr float kStride = 2;

constexpr float distant_range(float near_range) { return near_range + 2 * kStride; }

}  // namespace dw
