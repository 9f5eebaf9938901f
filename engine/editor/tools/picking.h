#pragma once

#include "editor/scene/draft_scene.h"
#include "editor/scene/view_camera.h"

namespace dw::editor {

/// Of those in view, the nearest. Each costs a cast.
inline constexpr size_t kMaxShownMarkers = 128;
/// A click this near to a marker picks it.
inline constexpr float kMarkerRadiusPixels = 13;

struct SurfaceHit {
  Vec3 point;
  uint32_t object = 0;
};

/// The first drawn surface along a segment.
std::optional<SurfaceHit> first_surface(const DraftScene& scene, const Segment& segment);

struct ShownMarker : Marker {
  Vec3 position;
  Pixel pixel;
};

/// The markers that are in the picture and behind nothing, nearest first.
std::vector<ShownMarker> markers_in_sight(const DraftScene& scene, const Layout& edited, const ViewCamera& camera);

/// Those of them that are drawn: not one that a nearer one would mostly cover.
std::vector<ShownMarker> markers_shown(const DraftScene& scene, const Layout& edited, const ViewCamera& camera);

/// A marker at that pixel, or else the nearest surface.
std::optional<uint32_t> pick_at(const DraftScene& scene, const ViewCamera& camera, Pixel pixel);

/// The markers within a rectangle, and the objects that lie mostly within it. So the floor under them is left out.
Objects pick_within(const DraftScene& scene, const ViewCamera& camera, Pixel corner, Pixel opposite);

/// Where something dropped at that pixel lands: on a surface, or else on the grid, or else as far off as the focus.
Vec3 landing_at(const DraftScene& scene, const ViewCamera& camera, Pixel pixel);

/// Where the feet go for a run that begins at that pixel: on open ground there or nearer to the camera, and not on top
/// of the wall or the post that happens to be in the way. Failing that, at the spawn.
Vec3 footing_at(const DraftScene& scene, const ViewCamera& camera, Pixel pixel);

}  // namespace dw::editor
