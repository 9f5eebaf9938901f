#pragma once

#include "import/gltf/hierarchy.h"

namespace dw::gltf {

Interpolation read_interpolation(const Field& field);

/// Channels that move no node of the hierarchy count only toward a clip's duration.
std::vector<Clip> read_clips(const Field& root, const Hierarchy& hierarchy, Accessors& accessors);

}  // namespace dw::gltf
