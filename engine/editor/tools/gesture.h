#pragma once

#include "editor/scene/layout.h"

namespace dw::editor {

enum class Space : uint8_t { World, Local };

/// A drag of a gizmo, from where it began.
struct Gesture {
  enum class Kind : uint8_t { Move, Rotate, Scale };

  Kind kind = Kind::Move;
  /// Scaling takes the local axes regardless.
  Space space = Space::World;
  /// Along the gizmo's axes: metres, an axis times the degrees about it, or factors.
  Vec3 amount = Vec3::sZero();
  /// The step, in the same unit; zero for none. A move along the world's axes puts the leading object on a grid of
  /// that size, and any other gesture goes by whole steps.
  float snap = 0;
};

/// Where the gizmo stands for a selection, which must not be empty. Its last object leads: local axes are that one's.
Pose pivot_of(const Layout& layout, std::span<const uint32_t> selection, Space space);

/// The new placements of the objects that a gesture changes. One that is inside another is left to ride along.
std::vector<Placement> apply_gesture(const Layout& layout, std::span<const uint32_t> selection, const Gesture& gesture);

}  // namespace dw::editor
