#pragma once

#include <span>

#include "content/model.h"

namespace dw {

// A pose is one entry for each node of a model, in spans that the caller owns.

/// The clip at `time` seconds, held at its ends. Nodes that it does not animate keep their rest transform.
void sample_clip(const Model& model, const Clip& clip, float time, std::span<Transform> local);

/// Moves `local` toward `other` by `weight`, from 0 to 1. Rotations take the short way and stay normalized.
void blend_poses(std::span<Transform> local, std::span<const Transform> other, float weight);

/// Each node's transform under its ancestors and then `root`.
void compose_hierarchy(const Model& model, std::span<const Transform> local, const Mat44& root, std::span<Mat44> world);

}  // namespace dw
