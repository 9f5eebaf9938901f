#pragma once

#include "assets/asset.h"
#include "assets/texture.h"

namespace dw {

inline constexpr std::string_view kImageExtensions[] = {".png",  ".jpg", ".jpeg", ".webp",
                                                        ".avif", ".tga", ".ktx2", ".hdr"};

/// A panorama's light map is this many smaller panoramas, one under another, each more blurred than the one before.
/// Their roughness rises evenly from the first's to 1, which is also the light on a matt surface.
inline constexpr uint32_t kLightMapLevels = 5;
inline constexpr float kLightMapFirstRoughness = 0.25F;

/// What an image gives a place that has it for its sky. Its middle lies toward -Z, and +X is to the right of that.
struct Daylight {
  Texture light_map;
  Color zenith = 0;
  Color horizon = 0;
  /// Of unit length, if one spot stands out.
  std::optional<Float3> sun;
};

struct CookedImage {
  Texture texture;
  /// Of an image that is twice as wide as it is high.
  std::optional<Daylight> daylight{};
};

struct ImageAsset : Asset, CookedImage {
  static constexpr AssetKind kKind = AssetKind::Image;

  float aspect() const {
    return static_cast<float>(texture.versions[0].width) / static_cast<float>(texture.versions[0].height);
  }
};

TypeInfo describe_images();
Result<std::shared_ptr<Asset>> load_image(ByteView cooked, AssetCache& cache);

}  // namespace dw
