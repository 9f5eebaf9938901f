#include "import/images/daylight.h"

#include <algorithm>

#include "core/color.h"

namespace dw {
namespace {

/// Of one level. A pixel is then about as wide as the sharpest level's blur.
constexpr uint32_t kMapWidth = 64;
constexpr uint32_t kMapHeight = kMapWidth / 2;
/// Times the mean. What is brighter is the sun, whose light is left to the one that casts shadows.
constexpr float kSunContrast = 20;

/// The most that the sky of an HDR image gives on average, which is about what a plain one does by day.
constexpr float kBrightestSky = 0.55F;

/// A part of the sky.
struct Patch {
  Vec3 direction;
  /// In proportion to its solid angle.
  float area = 0;
  Vec3 light = Vec3::sZero();
};

Patch patch_at(uint32_t x, uint32_t y, uint32_t width, uint32_t height) {
  const float around = 2 * kPi * ((static_cast<float>(x) + 0.5F) / static_cast<float>(width) - 0.5F);
  const float down = kPi * (static_cast<float>(y) + 0.5F) / static_cast<float>(height);
  return {Vec3(JPH::Sin(down) * JPH::Sin(around), JPH::Cos(down), -JPH::Sin(down) * JPH::Cos(around)), JPH::Sin(down)};
}

std::vector<Patch> patches_of(const Radiance& panorama) {
  std::vector<Patch> patches;
  for (uint32_t y = 0; y < panorama.height; ++y) {
    for (uint32_t x = 0; x < panorama.width; ++x) {
      const float* rgb = panorama.at(x, y);
      patches.emplace_back(patch_at(x, y, panorama.width, panorama.height)).light = Vec3(rgb[0], rgb[1], rgb[2]);
    }
  }
  return patches;
}

template <class Weigh>
Vec3 mean_light(std::span<const Patch> patches, Weigh weigh) {
  Vec3 sum = Vec3::sZero();
  float total = 0;
  for (const Patch& patch : patches) {
    const float weight = weigh(patch.direction) * patch.area;
    sum += patch.light * weight;
    total += weight;
  }
  return total > 0 ? sum / total : sum;
}

float brightest_but_sun(std::span<const Patch> patches) {
  return kSunContrast * mean_light(patches, [](Vec3) { return 1.0F; }).ReduceMax();
}

Radiance reduced(const Radiance& panorama) {
  return panorama.width > 8 * kMapWidth ? reduced(panorama.halved()) : panorama;
}

/// What a surface of this roughness mirrors, seen head on: the sky under GGX's lobe.
Vec3 blurred(std::span<const Patch> patches, Vec3 toward, float roughness) {
  const float alpha_sq = JPH::Square(roughness * roughness);
  return mean_light(patches, [&](Vec3 direction) {
    const float cosine = direction.Dot(toward);
    return cosine > 0 ? cosine / JPH::Square((1 + cosine) / 2 * (alpha_sq - 1) + 1) : 0;
  });
}

Radiance make_light_map(Radiance panorama) {
  while (panorama.width >= 2 * kMapWidth) panorama = panorama.halved();
  const std::vector<Patch> patches = patches_of(panorama);
  Radiance map{kMapWidth, kMapHeight * kLightMapLevels};
  for (uint32_t y = 0; y < map.height; ++y) {
    const uint32_t level = y / kMapHeight;
    const float roughness = std::lerp(kLightMapFirstRoughness, 1.0F, static_cast<float>(level) / (kLightMapLevels - 1));
    for (uint32_t x = 0; x < map.width; ++x) {
      const Vec3 light = blurred(patches, patch_at(x, y % kMapHeight, kMapWidth, kMapHeight).direction, roughness);
      for (uint32_t i = 0; i < 3; ++i) map.at(x, y)[i] = light[i];
    }
  }
  return map;
}

}  // namespace

void expose(Radiance& panorama) {
  std::vector<Patch> patches = patches_of(reduced(panorama));
  const Vec3 ceiling = Vec3::sReplicate(brightest_but_sun(patches));
  for (Patch& patch : patches) patch.light = Vec3::sMin(patch.light, ceiling);
  const float sky = mean_light(patches, [](Vec3 way) { return way.GetY() > 0 ? 1.0F : 0; }).ReduceMax();
  for (float& sample : panorama.samples) sample *= kBrightestSky / std::max(sky, kBrightestSky);
}

Daylight measure_daylight(const Radiance& whole, Import& import) {
  Radiance panorama = reduced(whole);
  std::vector<Patch> patches = patches_of(panorama);
  const float ceiling = brightest_but_sun(patches);
  const Patch brightest = std::ranges::max(patches, {}, [](const Patch& patch) { return patch.light.ReduceMax(); });
  const bool has_sun = brightest.light.ReduceMax() > ceiling && brightest.direction.GetY() > 0;

  for (float& sample : panorama.samples) sample = std::min(sample, ceiling);
  patches = patches_of(panorama);
  const auto between = [&](float low, float high) {
    return to_color(mean_light(patches, [=](Vec3 way) { return way.GetY() > low && way.GetY() < high ? 1.0F : 0; }));
  };
  const Radiance map = make_light_map(std::move(panorama));
  return {.light_map = {false, {{import.derive(to_texels(map)), map.width, map.height, TextureFormat::Radiance}}},
          .zenith = between(0.5F, 1),
          .horizon = between(0, 0.15F),
          .sun = has_sun ? std::optional(to_float3(brightest.direction)) : std::nullopt};
}

}  // namespace dw
