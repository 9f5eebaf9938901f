#pragma once

#include <set>

#include "presentation/scene/scene_plan.h"

namespace dw::editor {

/// One of a scene's fixed batches, with its instances where they are now.
struct ShiftedBatch {
  uint32_t batch = 0;
  std::span<const Mat44> matrices;
};

/// Moves the objects of a planned still life in place, which costs far less than planning and uploading another.
class InstanceMover {
 public:
  /// The plan must outlive it.
  explicit InstanceMover(ScenePlan& plan);

  /// `moves` has a change in the place's frame for each object, from where it was planned. Gives each batch that has
  /// ever been changed; the matrices are the plan's own.
  std::vector<ShiftedBatch> shift(std::span<const Mat44> moves);

 private:
  void shift_batch(uint32_t batch, std::span<const Mat44> moves);
  void shift_skins(size_t slot, const Mat44& move);

  ScenePlan* plan_;
  // As they were planned.
  std::vector<FixedBatch> fixed_;
  std::vector<FixedLight> lights_;
  std::vector<FrameObject> objects_;
  std::set<uint32_t> changed_;
};

}  // namespace dw::editor
