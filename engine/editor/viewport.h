#pragma once

#include "editor/edit_session.h"
#include "editor/scene/overlays.h"
#include "editor/scene/scene_preview.h"
#include "editor/tools/picking.h"
#include "editor/tools/sculptor.h"
#include "editor/validator.h"

namespace dw::editor {

/// All that the viewport draws at one time. Each optional part but the pivot is absent while it is as in the last one.
struct Picture {
  /// Valid until the next picture.
  ByteView frame;
  std::vector<ShownMarker> markers;
  std::optional<Pose> pivot;

  std::optional<LineList> overlays;
  std::optional<LineList> guides;
  std::optional<std::vector<Float3>> silhouette;
  std::optional<ShownRelief> relief;
};

/// The engine's side of the viewport: drafts go in, and verdicts and pictures come out.
class Viewport {
 public:
  Validator& validator() { return validator_; }
  ScenePreview& preview() { return preview_; }
  /// Null until there has been a valid draft.
  const EditSession* session() const { return session_ ? &*session_ : nullptr; }
  /// As above, for a change that the next picture must show.
  EditSession* edit();
  /// The same.
  Sculptor& sculpt();

  /// Of the latest valid draft.
  KeptCells cells_kept_by(std::span<const std::string> touched) const {
    return last_valid_ ? KeptCells(*last_valid_->content, touched) : KeptCells();
  }
  /// Judges the validator's draft. The latest valid one goes on the session, at this place or else at its entry.
  std::optional<Fault> show(std::string_view place_id);
  /// As the preview's, for what is on the session.
  Bytes stage();
  bool finish_staging(Generation generation, bool uploaded);

  Picture take_picture(const ViewCamera& camera, Overlays overlays, Space space, Millis now);

 private:
  struct Drawn {
    Overlays overlays;
    Vec3 focus;
    /// It holds only the collision around its focus.
    bool is_partial = false;
  };

  void show_place(const CompiledWorld& world, std::string_view place_id);
  std::optional<LineList> resketch(Overlays overlays, Vec3 focus);

  Validator validator_;
  std::optional<CompiledWorld> last_valid_;
  PerCell<CellView> cell_views_;
  std::optional<EditSession> session_;
  ScenePreview preview_;
  Sculptor sculptor_;
  std::optional<Drawn> drawn_;
  bool edited_ = false;
  bool has_sculpted_ = false;
};

}  // namespace dw::editor
