#pragma once

#include <array>
#include <span>

#include "assets/asset.h"
#include "assets/texture.h"

namespace dw {

/// How much texture memory one place may take on one kind of device.
struct TextureBudget {
  uint64_t bytes = 0;
  uint32_t side_pixels = 0;
};

enum class DeviceTier : uint8_t { Phone, Desktop };
/// In that order.
inline constexpr std::array<TextureBudget, 2> kTextureBudgets{{{128 << 20, 2048}, {1024 << 20, kMaxTextureSidePixels}}};

/// One image of a scene, however many models and materials have it.
struct SceneTexture {
  const Texture* texture = nullptr;
  /// The first asset that has it.
  AssetKind kind = AssetKind::Image;
  Digest source;
  /// For each tier, an index into its versions.
  std::array<uint32_t, kTextureBudgets.size()> chosen{};

  const TextureVersion& version_for(DeviceTier tier) const {
    return texture->versions[chosen[std::to_underlying(tier)]];
  }
  uint64_t memory_for(DeviceTier tier) const { return texture->memory_bytes(chosen[std::to_underlying(tier)]); }
};

/// For each tier, halves whichever is largest until all fit, or none has a smaller version.
void fit_budgets(std::span<SceneTexture> textures);

}  // namespace dw
