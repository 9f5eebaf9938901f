#pragma once

#include <algorithm>
#include <vector>

#include "core/hash.h"

namespace dw {

inline constexpr uint32_t kMaxTextureSidePixels = 8192;

/// What a page downloads of an asset: a file that the importer made of it, or else its own.
struct DerivedFile {
  Digest hash;
  uint32_t bytes = 0;
};

enum class TextureFormat : uint8_t {
  /// A file that a browser decodes.
  Picture,
  Ktx2,
  /// Bare RGB9E5 texels in linear light, from the top row down.
  Radiance,
};
inline TextureFormat last_of(TextureFormat) { return TextureFormat::Radiance; }

struct TextureVersion {
  DerivedFile file;
  /// A picture that is larger than this is scaled down as it is decoded.
  uint32_t width = 0;
  uint32_t height = 0;
  TextureFormat format = TextureFormat::Picture;

  bool is_valid() const { return std::min(width, height) > 0 && std::max(width, height) <= kMaxTextureSidePixels; }
};

/// An image, as pages draw it.
struct Texture {
  bool has_alpha = false;
  /// Each is half as wide and high as the one before.
  std::vector<TextureVersion> versions;

  bool is_valid() const { return !versions.empty(); }
  bool is_hdr() const { return versions.front().format == TextureFormat::Radiance; }

  /// On a graphics card. Mipmaps add a third, and every card has a compressed format of a byte a pixel.
  uint64_t memory_bytes(size_t version) const {
    const auto& [file, width, height, format] = versions[version];
    const uint64_t pixels = uint64_t{width} * height;
    if (format == TextureFormat::Radiance) return 4 * pixels;
    return (format == TextureFormat::Ktx2 ? pixels : 4 * pixels) * 4 / 3;
  }
};

}  // namespace dw
