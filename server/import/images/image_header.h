#pragma once

#include <optional>

#include "core/bytes.h"

namespace dw {

struct ImageHeader {
  std::string_view mime_type;
  size_t width = 0;
  size_t height = 0;
};

/// Of a PNG, JPEG, WebP or AVIF image, told by its content. No pixel is decoded.
std::optional<ImageHeader> read_image_header(ByteView image);

}  // namespace dw
