#pragma once

#include <array>

#include "components/looks/environment.h"

namespace dw {

enum class Quality : uint8_t { Low, Medium, High };

/// What a frame is to be drawn on.
struct Display {
  Quality quality = Quality::High;
  float height_pixels = 1080;
};

inline constexpr size_t kMaxCascades = 3;
inline constexpr size_t kMaxFrameLights = 256;

/// How much a frame may hold.
struct Detail {
  /// Of all passes together. Past it, coarser levels are drawn and the smallest things are left out.
  uint32_t triangles = 0;
  uint32_t lights = 0;
  /// Metres from the camera within which the scenery of cells is drawn. What is large is drawn further.
  float reach = 0;
  /// Texels along each side of a cascade.
  uint32_t shadow_map_size = 0;
  uint32_t cascade_count = 0;
  /// Metres. Where one is over four times the one before, the step in sharpness shows.
  std::array<float, kMaxCascades> cascade_radii{};
  /// Of other travelers' avatars together. Past it, the further ones are plain figures.
  uint32_t crowd_matrices = 0;
  /// How many different avatars are loaded, beside the world's `traveler`.
  uint32_t avatars = 0;
  /// How many characters have their feet planted and their springs swung, beside the player's own.
  uint32_t finesse = 0;
  /// How much wider than the picture things are kept.
  float overscan = 1;
};

/// In the order of Quality.
inline constexpr Detail kDetails[] = {
    {.triangles = 240'000,
     .lights = 32,
     .reach = 160,
     .shadow_map_size = 512,
     .cascade_count = 2,
     .cascade_radii = {12, 40},
     .crowd_matrices = 4096,
     .avatars = 4,
     .finesse = 8},
    {.triangles = 700'000,
     .lights = 128,
     .reach = 320,
     .shadow_map_size = 1536,
     .cascade_count = 2,
     .cascade_radii = {18, 72},
     .crowd_matrices = 12'288,
     .avatars = 12,
     .finesse = 24},
    {.triangles = 1'300'000,
     .lights = kMaxFrameLights,
     .reach = 640,
     .shadow_map_size = 1536,
     .cascade_count = 3,
     .cascade_radii = {12, 42, 150},
     .crowd_matrices = 24'576,
     .avatars = 24,
     .finesse = 48},
};

inline Detail detail_for(Quality quality, const Environment& environment) {
  /// Fog goes by depth, so at the picture's sides it ends further off.
  constexpr float kReachOverFog = 1.5F;
  Detail detail = kDetails[std::to_underlying(quality)];
  detail.reach = std::min(detail.reach, kReachOverFog * environment.fog_far);
  if (environment.sun_intensity == 0) detail.cascade_count = 0;
  return detail;
}

}  // namespace dw
