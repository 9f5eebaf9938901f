#pragma once

#include "import/images/decode.h"

namespace dw {

/// Its first frame, cropped as it asks, but not turned.
Result<Picture> decode_avif(ByteView image);

/// How it asks to be turned, as EXIF numbers that.
int read_avif_orientation(ByteView image);

}  // namespace dw
