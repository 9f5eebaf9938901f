#pragma once

#include "presentation/scene/drawing/draw_list.h"

namespace dw {

/// Metres from the camera.
inline constexpr float kNameplateRange = 30;
/// Each costs a cast, which bounds the work for a crowd behind a wall.
inline constexpr size_t kMaxNameplateSightChecks = 64;

/// Chooses whose names a frame shows.
class Nameplates {
 public:
  using Bearer = NameplateBearer;

  /// Where a plate over that head would be. Nothing if that is out of the picture.
  static std::optional<view::Spot> project(const CameraView& camera, Vec3 top);

  /// `top` is the top of the bearer's head. Those of the lowest `rank` are preferred.
  void offer(const CameraView& camera, const Bearer& bearer, Vec3 top, float rank);

  /// Adds the first whose heads are in sight to the list, and forgets them all.
  void flush(const CameraView& camera, const CollisionScene& walls, DrawList& list);

 private:
  struct Plate {
    Bearer bearer;
    Float3 top{0, 0, 0};
    view::Spot spot;
  };

  Nearest<Plate, kMaxNameplateSightChecks> plates_;
};

}  // namespace dw
