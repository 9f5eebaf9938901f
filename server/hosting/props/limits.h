#pragma once

#include <cstddef>

#include "core/limits.h"

namespace dw::props {

// What bounds the work of one tick.

/// Props that are new to the solver, as all are after a revision, are woken this many at a time to see if they fall.
inline constexpr size_t kMaxTrialsPerTick = 4;
/// A hull takes about 0.1 ms to build. A place whose awake props need more stands still until it has them.
inline constexpr size_t kMaxHullsPerTick = 16;
/// A prop with more pieces than this tumbles as one hull around them all.
inline constexpr size_t kMaxPiecesPerShape = 16;
/// A model with more vertices gets its hull from a sample of them.
inline constexpr size_t kMaxSampledVertices = 4096;
/// Where a mesh has more triangles than this within one piece's bounds, the piece meets a sample of them.
inline constexpr size_t kMaxTrianglesPerPiece = 256;
/// Travelers and props that are tested against each other, in one place.
inline constexpr size_t kMaxShovesPerTick = 512;
/// Past this, some of a heap's props sink into each other.
inline constexpr size_t kMaxContacts = 4096;
/// As many as a place can hold.
inline constexpr size_t kMaxPropsTumbled = kMaxPropsPerPlace + kMaxSpawnedPerPlace;
/// Props, platforms and doors, and the place itself.
inline constexpr size_t kMaxBodies = kMaxPropsTumbled + kMaxBodiesPerPlace + 1;

// How props feel.

/// In m/s². Travelers fall faster, for the sake of their jumps, but under that a throw is over at once.
inline constexpr float kGravity = 9.81F;
/// Things this near each other touch, in metres. Under Jolt's speculative distance, a prop is hit before it wakes.
inline constexpr float kTouchDistance = 0.03F;
/// A prop is at rest once no part of it has strayed this far, in metres, for kRestTicks. Too far, and a rolling ball
/// stops dead; too near, and a heap never sleeps.
inline constexpr float kRestDistance = 0.01F;
inline constexpr int kRestTicks = 20;
/// The most that a traveler pushes with, in newtons. At the usual friction it shifts about 150 kg.
inline constexpr float kShoveForce = 900;
/// A traveler that nears a prop more slowly than this, in m/s, leaves it be.
inline constexpr float kMinShoveSpeed = 0.1F;
/// How quickly the turning of a prop that lies on something is slowed, in m/s² at its surface. Without it a ball rolls
/// for ever; with too much, one stays on a slope.
inline constexpr float kRollingDrag = 2.5F;

}  // namespace dw::props
