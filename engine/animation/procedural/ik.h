#pragma once

#include <span>
#include <vector>

#include "assets/model.h"

// Changes to a pose whose hierarchy has been composed. A node's descendants follow it, so a subtree is a run of nodes.

namespace dw {

/// For each node, the one after its last descendant.
std::vector<uint32_t> subtree_ends(const Model& model);

/// Turns a subtree about its root's origin.
void turn_nodes(std::span<Mat44> world, uint32_t root, uint32_t end, Quat turn);

inline void shift_nodes(std::span<Mat44> world, Vec3 by) {
  for (Mat44& frame : world) frame.SetColumn4(3, frame.GetColumn4(3) + Vec4(by, 0));
}

/// The turns of a limb's two bones. Each is in the frame that the joints were given in, and the lower comes second.
struct LimbTurns {
  Quat upper;
  Quat lower;
};

/// Takes a limb's end to the target, or as near as it reaches. Its middle joint points toward `bend`.
LimbTurns solve_limb(Vec3 root, Vec3 middle, Vec3 end, Vec3 target, Vec3 bend);

/// The turn by a share of another, from 0 to 1.
inline Quat part_of(Quat turn, float share) {
  return Quat::sIdentity().LERP(turn.EnsureWPositive(), share).Normalized();
}

}  // namespace dw
