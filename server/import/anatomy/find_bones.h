#pragma once

#include <vector>

#include "assets/model.h"

namespace dw {

/// As Anatomy's, from the names and the order of a model's nodes. It knows the words of Mixamo, Unity, Unreal, Blender,
/// 3ds Max, Daz and VRoid.
std::vector<int32_t> find_bones(const Model& model);

}  // namespace dw
