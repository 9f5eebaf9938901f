#pragma once

#include "import/images/decode.h"

namespace dw {

/// RGB, in linear light.
using Radiance = Raster<float, 3>;

inline bool is_hdr(ByteView image) { return as_text(image).starts_with("#?"); }

/// Of a Radiance .hdr file.
Result<Radiance> decode_hdr(ByteView image);

Radiance to_radiance(const Picture& picture);

/// As TextureFormat::Radiance has it.
Bytes to_texels(const Radiance& radiance);

}  // namespace dw
