#pragma once

#include "presentation/scene/planning/scene_plan.h"

namespace dw {

/// What a place takes on one kind of device, in bytes. Downloads are counted before they are compressed.
struct SceneCost {
  uint64_t model_download = 0;
  uint64_t texture_download = 0;
  /// Of the sounds that it names.
  uint64_t sound_download = 0;
  uint64_t texture_memory = 0;
  uint64_t geometry_memory = 0;
  /// How many textures are drawn smaller than they were made.
  uint32_t reduced_textures = 0;
};

SceneCost measure_cost(const Content& content, const ScenePlan& plan, DeviceTier tier);

/// The hashes of all that a page fetches to draw it.
std::vector<Digest> list_files(const ScenePlan& plan, DeviceTier tier);

}  // namespace dw
