#pragma once

#include "components/object.h"
#include "components/terrain/relief.h"

namespace dw {

/// Of a terrain's strokes together, counted as Relief::work() does. It takes about half a second.
inline constexpr uint64_t kMaxStrokeWork = 100'000'000;

struct Plant {
  /// An index into the plan's.
  uint32_t kind = 0;
  Float3 position;
  float yaw = 0;
  float scale = 1;
};

/// All that follows from a plan. Revisions and objects that have the same one share it.
struct Landscape {
  /// Before any stroke or plant.
  Landscape(TerrainPlan read, const Digest& hash) : plan(std::move(read)), key(hash), relief(plan) {}
  Landscape(const Landscape&) = delete;
  Landscape& operator=(const Landscape&) = delete;
  ~Landscape() = default;

  TerrainPlan plan;
  Digest key;
  Relief relief;
  std::vector<Plant> plants;
  std::shared_ptr<const TriangleMesh> collision;
};

struct Terrain {
  uint32_t object = 0;
  std::shared_ptr<const Landscape> landscape;
  /// From its own frame to the object's.
  Mat44 transform = Mat44::sIdentity();

  static Declaration<Terrain> declare();
  void attach(const Owner& owner);

  /// In the object's frame.
  Piece piece_of(const Plant& plant) const;
};

}  // namespace dw
