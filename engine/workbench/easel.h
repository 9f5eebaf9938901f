#pragma once

#include "presentation/presenter.h"
#include "workbench/exhibit.h"
#include "workbench/lens.h"
#include "workbench/shifter.h"

namespace dw::workbench {

/// Someone in the shared room, as the server lists them.
struct Visitor {
  PlayerId id{};
  std::string name;
  uint8_t coat = 0;
  Float3 feet{0, 0, 0};
  /// Radians.
  float yaw = 0;
};

/// Keeps the player's presenter and renderer showing the latest exhibit, with the room's travelers in it.
class Easel {
 public:
  /// The Scene for the renderer to upload. Empty while it is busy with another, so that a stream of edits cannot keep
  /// every one of them from being shown, and when this exhibit has had its turn.
  Bytes stage(const std::shared_ptr<const Exhibit>& exhibit);
  /// The renderer's answer. Returns whether that scene is now the active one.
  bool finish_staging(Generation generation, bool uploaded);
  /// For a renderer that has lost its device.
  Bytes active_scene() const { return presenter_.active_scene(); }

  /// Draws objects where this layout has them, with no new scene. Gives each batch that this has ever changed.
  std::vector<ShiftedBatch> arrange(const Layout& layout);

  /// All who are in the place now.
  Result<> show_visitors(std::span<const Visitor> visitors, Millis now);

  /// A Frame, valid until the next call. Empty before the first scene.
  ByteView frame(const Lens& lens, Millis now);

 private:
  struct Active {
    Generation generation = 0;
    std::shared_ptr<const Exhibit> exhibit;
    LivePlace at_rest;
    Shifter shifter;
  };

  Presenter presenter_;
  Generation generation_ = 0;
  /// The last one that was staged.
  std::shared_ptr<const Exhibit> offered_;
  bool is_staging_ = false;
  std::optional<Active> active_;
  uint64_t listings_ = 0;
};

}  // namespace dw::workbench
