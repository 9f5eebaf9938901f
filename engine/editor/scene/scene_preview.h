#pragma once

#include <set>

#include "editor/scene/draft_scene.h"
#include "editor/scene/view_camera.h"
#include "presentation/presenter.h"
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

  ScenePlan* plan_;
  // As they were planned.
  std::vector<FixedBatch> fixed_;
  std::vector<FixedLight> lights_;
  std::vector<Mat44> terrains_;
  std::set<uint32_t> changed_;
};

/// Someone in the shared room, as the server lists them.
struct ListedTraveler {
  PlayerId id{};
  std::string name;
  uint8_t coat = 0;
  Float3 feet{0, 0, 0};
  /// Radians.
  float yaw = 0;
};

/// Keeps the player's presenter and renderer showing the latest scene, with the room's travelers in it.
class ScenePreview {
 public:
  /// The Scene for the renderer to upload. Empty while it is busy with another, so that a stream of edits cannot keep
  /// every one of them from being shown, and when this scene has had its turn.
  Bytes stage(const std::shared_ptr<const DraftScene>& scene);
  /// The renderer's answer. Returns whether that scene is now the active one.
  bool finish_staging(Generation generation, bool uploaded);
  /// For a renderer that has lost its device.
  Bytes active_scene() const { return presenter_.active_scene(); }

  /// Draws objects where this layout has them, with no new scene. Gives each batch that this has ever changed.
  std::vector<ShiftedBatch> arrange(const Layout& layout);

  /// All who are in the place now.
  Result<> show_travelers(std::span<const ListedTraveler> travelers, Millis now);

  /// A Frame, valid until the next call. Empty before the first scene.
  ByteView frame(const ViewCamera& camera, Millis now);

 private:
  struct Active {
    Generation generation = 0;
    std::shared_ptr<const DraftScene> scene;
    LivePlace at_rest;
    InstanceMover mover;
  };

  Presenter presenter_;
  Generation generation_ = 0;
  /// The last one that was staged.
  std::shared_ptr<const DraftScene> offered_;
  bool is_staging_ = false;
  std::optional<Active> active_;
  uint64_t listings_ = 0;
};

}  // namespace dw::editor
