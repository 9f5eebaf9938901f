#pragma once

#include "workbench/exhibit.h"
#include "workbench/lens.h"

namespace dw::workbench {

/// The lens, still facing as it did, moved so that the points fill its picture. `margin` is how many times as wide as
/// them the picture is.
Lens framing(Lens lens, std::span<const Vec3> points, float margin);

/// As above, with room around the box, and never so near that a small thing loses its surroundings.
Lens framing(const Lens& lens, const AABox& bounds);

/// From behind the spawn and above it: far enough back to take in a small place, but indoors if the spawn is.
Lens first_view(const Exhibit& exhibit, Lens lens);

}  // namespace dw::workbench
