#pragma once

#include "editor/scene/draft_scene.h"
#include "editor/scene/view_camera.h"

namespace dw::editor {

/// The camera, still facing as it did, moved so that the points fill its picture. `margin` is how many times as wide as
/// them the picture is.
ViewCamera framing(ViewCamera camera, std::span<const Vec3> points, float margin);

/// As above, with room around the box, and never so near that a small thing loses its surroundings.
ViewCamera framing(const ViewCamera& camera, const AABox& bounds);

/// From behind the spawn and above it: far enough back to take in a small place, but indoors if the spawn is.
ViewCamera first_view(const DraftScene& scene, ViewCamera camera);

}  // namespace dw::editor
