#pragma once

#include "assets/model.h"
#include "import/import.h"
#include "reflect/json.h"

namespace dw {

/// Fills in a model's anatomy from a VRM 0.x, a VRM 1.0 or a .vrma. It refuses nothing, since a file that was stored
/// before these were read must go on compiling, and says what it leaves out.
void read_vrm(const json::value& root, Model& model, Warnings& warnings);

}  // namespace dw
