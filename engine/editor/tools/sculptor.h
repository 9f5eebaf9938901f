#pragma once

#include "editor/scene/draft_scene.h"
#include "editor/scene/overlays.h"
#include "editor/scene/view_camera.h"

namespace dw::editor {

/// How the renderer is to show the terrain that it has under this key.
struct ShownRelief {
  Digest key;
  const Relief* relief = nullptr;
};

/// The terrain brush. It shows a stroke as it is made, and then says what to add to the draft.
class Sculptor {
 public:
  /// Moves the brush to a pixel. While it is pressed it makes a stroke like `settings`, whose path is ignored.
  void move(const DraftScene& scene, std::string_view terrain, const Stroke& settings, const ViewCamera& camera,
            Pixel pixel, bool is_pressed);
  /// Gives the path of the stroke that was being made, in the terrain's frame. What it did stays in view, for the
  /// draft to catch up.
  std::vector<Float3> lift();
  /// Takes the brush out of view, and back what a stroke under way has done.
  void put_away();
  /// A draft that is without the last stroke, as after an undo, takes that back too.
  void show(const DraftScene& scene);

  void draw_rim(LineList& lines) const;
  /// Nothing while it is as last taken. Valid until the next call of any method.
  std::optional<ShownRelief> take_relief();

 private:
  void reach(Vec3 point);

  /// What was last sculpted, and what the stroke has made of it. Without the second, it is to be shown as it is.
  std::shared_ptr<const Landscape> land_;
  std::optional<Relief> preview_;
  std::optional<Stroke> stroke_;
  bool has_changed_ = false;
  std::vector<Vec3> rim_;
};

}  // namespace dw::editor
