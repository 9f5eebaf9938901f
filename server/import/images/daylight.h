#pragma once

#include "assets/image_asset.h"
#include "import/images/radiance.h"
#include "import/import.h"

namespace dw {

/// An HDR file's units are arbitrary. This dims one that would dazzle, and leaves a night as dark as it is.
void expose(Radiance& panorama);

/// Measures a panorama, which may be a small version of it, and adds its light map to `import`.
Daylight measure_daylight(const Radiance& whole, Import& import);

}  // namespace dw
