#pragma once

#include "assets/model.h"
#include "reflect/json.h"

namespace dw {

/// Fills in the blink and the mouth of a model's anatomy: from a VRM's expressions, or else from what a humanoid's
/// morph targets are called.
void read_face(const json::value& root, Model& model);

}  // namespace dw
