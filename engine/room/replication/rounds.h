#pragma once

#include <cstddef>

namespace dw {

/// Each client has its turn once in so many rounds of snapshots, a share of them in each. It is then brought up to date
/// on all that is distant, and what is near to it is chosen afresh.
inline constexpr size_t kRoundsPerTurn = 5;

/// Metres. Nothing comes within 30 of a traveler between its turns, but for what is thrown at one who runs.
inline constexpr float kNearRange = 34;
/// Instead, while the room is strained. Travelers are distant only then.
inline constexpr float kStrainedNearRange = 12;

}  // namespace dw
