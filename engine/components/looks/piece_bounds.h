#pragma once

#include "components/looks/piece.h"

namespace dw {

/// In the piece's own frame. Invalid for a model that draws nothing.
inline AABox bounds_of(const Piece& piece) {
  return piece.asset ? piece.asset->model.bounds : AABox(Vec3::sZero(), 0.5F);
}

}  // namespace dw
