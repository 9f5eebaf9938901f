#pragma once

#include <optional>

#include "core/bytes.h"

namespace dw {

inline constexpr size_t kTgaHeaderBytes = 18;

inline bool is_png(ByteView image) { return as_text(image).starts_with("\x89PNG"); }

struct ImageHeader {
  std::string_view mime_type;
  size_t width = 0;
  size_t height = 0;
};

/// Of a PNG, JPEG, WebP or AVIF image, told by its content. No pixel is decoded.
std::optional<ImageHeader> read_image_header(ByteView image);
/// Of those, or of a TGA. That has no signature, so it is any other bytes that could be one.
std::optional<ImageHeader> read_picture_header(ByteView image);

}  // namespace dw
