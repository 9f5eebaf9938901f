#pragma once

#include <set>

#include "import/models/import.h"
#include "reflect/json.h"

namespace dw {

struct ModelTotals {
  size_t triangles = 0;
  size_t draws = 0;
  uint64_t texture_bytes = 0;
  bool skinned = false;
  std::set<uint32_t> joints;
};

ModelTotals add_up(const Model& model);

/// What a creator wants to know of a model: its cost, its bounds at rest, and the names that a world can use.
json::object list_facts(const Model& model, const Warnings& warnings);

json::value point_to_json(Vec3 point);

}  // namespace dw
