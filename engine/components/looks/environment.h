#pragma once

#include "assets/image_asset.h"

namespace dw {

template <class Value>
struct Type;

/// A sky that is an image, and lights the place instead of its ambient colours.
struct Panorama {
  std::shared_ptr<const ImageAsset> image;
  /// Radians.
  float yaw = 0;
  float intensity = 1;
};

struct Environment {
  Color sky = 0x7FA8D8;
  Color horizon = 0xD8E2EA;
  /// Fog takes the horizon's colour, between these distances in metres.
  float fog_near = 40;
  float fog_far = 160;
  /// Ambient light comes from above and from below.
  Color ambient_sky = 0xCFE0FF;
  Color ambient_ground = 0x5A5044;
  float ambient_intensity = 1;
  /// Unit length, pointing at the sun.
  Vec3 sun_direction = Vec3(0.4F, 0.8F, 0.3F).Normalized();
  Color sun_color = 0xFFF4E0;
  float sun_intensity = 2.5F;
  float exposure = 1;
  std::optional<Panorama> panorama{};

  static Type<Environment> type();
};

}  // namespace dw
