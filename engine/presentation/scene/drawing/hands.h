#pragma once

#include "components/characters/cues.h"
#include "presentation/actors/motion_cache.h"
#include "presentation/camera.h"

// What a player holds, as they see it in first person. It is shrunk toward the eye, which changes nothing of how it
// looks, until all of it lies in the sphere that the camera keeps clear. So it is never in a wall, a prop or anyone
// else.

namespace dw {

/// From the frame of an attachment's node to the place. Nothing for what is worn instead of held.
std::optional<Mat44> item_in_view(const CameraView& camera, const CueSet& cues, size_t attachment, const AABox& bounds,
                                  const CueTime& cue, const Gait& gait);

/// From a held prop's own frame to the place.
Mat44 prop_in_view(const CameraView& camera, const AABox& bounds);

}  // namespace dw
