#pragma once

#include "editor/scene/draft_scene.h"
#include "editor/scene/rehearsal.h"
#include "editor/scene/view_camera.h"
#include "presentation/presenter.h"
#include "presentation/scene/planning/scene_plan.h"

namespace dw::editor {

/// Moves the objects of a planned still life in place, which costs far less than planning another.
class InstanceMover {
 public:
  /// By handle: a change in the place's frame, from where the object was planned.
  using Moves = std::map<uint32_t, Mat44>;

  /// The plan must outlive it.
  explicit InstanceMover(ScenePlan& plan) : plan_(&plan), terrains_(plan.terrains) {}

  /// Any other object goes back to where it was planned.
  void shift(const Moves& moves);

 private:
  struct Shifted {
    std::shared_ptr<const FixedSet> planned;
    /// The plan has this instead, since other scenes share that.
    std::shared_ptr<FixedSet> copy;
  };

  /// Of the objects from `first` on.
  void shift_set(PlannedSet& set, uint32_t first, size_t count, const Moves& moves);

  ScenePlan* plan_;
  /// As they were planned.
  std::vector<Mat44> terrains_;
  std::map<const PlannedSet*, Shifted> shifted_;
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

  /// Draws these objects, and any that it was given before, where this layout has them, with no new scene.
  void arrange(const Layout& layout, std::span<const uint32_t> objects);
  void set_display(Display display) { presenter_.set_display(display); }
  CellPlans& cell_plans() { return presenter_.cell_plans(); }

  /// All who are in the place now.
  Result<> show_travelers(std::span<const ListedTraveler> travelers, Millis now);

  /// Nothing ends it.
  void rehearse(std::optional<RehearsalRequest> request, Millis now);
  /// As of the last frame. Nothing unless that showed a rehearsal.
  std::optional<RehearsalReport> rehearsal() const;
  /// A Frame, valid until the next call. Empty before the first scene.
  ByteView frame(const ViewCamera& camera, Millis now);

 private:
  struct Active {
    Generation generation = 0;
    std::shared_ptr<const DraftScene> scene;
    /// Its still life, with whoever rehearses.
    std::shared_ptr<const Content> shown;
    LivePlace at_rest;
    InstanceMover mover;
    /// Those that are not where they were planned.
    InstanceMover::Moves moves{};
  };

  Presenter presenter_;
  Generation generation_ = 0;
  /// The last one that was staged.
  std::shared_ptr<const DraftScene> offered_;
  std::shared_ptr<const Content> staged_;
  bool is_staging_ = false;
  bool has_new_cast_ = false;
  Rehearser rehearser_;
  std::optional<Active> active_;
  uint64_t listings_ = 0;
};

}  // namespace dw::editor
