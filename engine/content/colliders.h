#pragma once

#include "content/content.h"

namespace dw {

enum class Solidity { None, Box, Mesh };

/// Adds a collider for each of the object's pieces, placed by `frame`.
void add_colliders(std::vector<Collider>& colliders, const Object& object, uint32_t object_index, Solidity solidity,
                   const Mat44& frame);

}  // namespace dw
