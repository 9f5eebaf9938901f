#pragma once

#include "assets/image_asset.h"
#include "import/import.h"

namespace dw {

/// Smaller versions go down to this.
inline constexpr uint32_t kSmallestVersionPixels = 128;
/// Of HDR, which is sent as bare texels.
inline constexpr uint32_t kMaxRadianceWidthPixels = 4096;

Result<> check_sides(size_t width, size_t height);

enum class ImageUse {
  /// A file of its own, which pages can fetch as it is.
  Asset,
  /// In a model, whose coordinates go by the rows as they are stored.
  Embedded,
};

/// Decodes an image of any format that we take, to be sure of it, and adds its versions to `import`.
Result<CookedImage> cook_image(ByteView image, ImageUse use, Import& import, Warnings& warnings);

/// One that was stored before, and that only a browser may be able to decode, as it is. The browser scales it down.
Texture undecoded_texture(DerivedFile file, uint32_t width, uint32_t height);

}  // namespace dw
