#pragma once

#include "import/models/import.h"
#include "reflect/json.h"

namespace dw::gltf {

/// Those of KHR_lights_punctual that are on the model's nodes.
Result<std::vector<ModelLight>> read_lights(const json::value& root, const Model& model, Warnings& warnings);

}  // namespace dw::gltf
