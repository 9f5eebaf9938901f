#include "presentation/scene/planning/textures.h"

#include <queue>

namespace dw {

void fit_budgets(std::span<SceneTexture> textures) {
  for (size_t tier = 0; tier < kTextureBudgets.size(); ++tier) {
    const TextureBudget& budget = kTextureBudgets[tier];
    uint64_t total = 0;
    std::priority_queue<std::pair<uint64_t, size_t>> largest;
    for (size_t index = 0; index < textures.size(); ++index) {
      const Texture& texture = *textures[index].texture;
      uint32_t& version = textures[index].chosen[tier];
      while (version + 1 < texture.versions.size() &&
             std::max(texture.versions[version].width, texture.versions[version].height) > budget.side_pixels)
        ++version;
      total += texture.memory_bytes(version);
      largest.emplace(texture.memory_bytes(version), index);
    }
    while (total > budget.bytes && !largest.empty()) {
      const auto [bytes, index] = largest.top();
      largest.pop();
      const Texture& texture = *textures[index].texture;
      uint32_t& version = textures[index].chosen[tier];
      if (version + 1 == texture.versions.size()) continue;
      total -= bytes - texture.memory_bytes(++version);
      largest.emplace(texture.memory_bytes(version), index);
    }
  }
}

}  // namespace dw
