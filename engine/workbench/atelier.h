#pragma once

#include "workbench/easel.h"
#include "workbench/overlays.h"
#include "workbench/picking.h"
#include "workbench/validator.h"
#include "workbench/workbench.h"

namespace dw::workbench {

/// All that the viewport draws at one time. Each optional part but the pivot is absent while it is as in the last one.
struct Picture {
  /// Valid until the next picture.
  ByteView frame;
  std::vector<ShownMarker> markers;
  std::optional<Pose> pivot;

  std::optional<Sketch> overlays;
  std::optional<Sketch> guides;
  std::optional<std::vector<Float3>> silhouette;
  std::optional<std::vector<ShiftedBatch>> shifts;
};

/// The engine's side of the viewport: drafts go in, and verdicts and pictures come out.
class Atelier {
 public:
  Validator& validator() { return validator_; }
  Easel& easel() { return easel_; }
  /// Null until there has been a valid draft.
  const Workbench* workbench() const { return workbench_ ? &*workbench_ : nullptr; }
  /// As above, for a change that the next picture must show.
  Workbench* edit();

  /// Judges the validator's draft. The latest valid one goes on the workbench, at this place or else at its entry.
  std::optional<Fault> show(std::string_view place_id);
  /// As the easel's, for what is on the workbench.
  Bytes stage();
  bool finish_staging(Generation generation, bool uploaded);

  Picture take_picture(const Lens& lens, Overlays overlays, Space space, Millis now);

 private:
  struct Sketched {
    Overlays overlays;
    Vec3 focus;
    /// It holds only the collision around its focus.
    bool is_partial = false;
  };

  void exhibit(const CompiledWorld& world, std::string_view place_id);
  std::optional<Sketch> resketch(Overlays overlays, Vec3 focus);

  Validator validator_;
  std::optional<CompiledWorld> last_valid_;
  std::optional<Workbench> workbench_;
  Easel easel_;
  std::optional<Sketched> sketched_;
  bool edited_ = false;
};

}  // namespace dw::workbench
