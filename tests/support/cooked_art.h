#pragma once

#include "assets/heightmap_asset.h"
#include "assets/image_asset.h"
#include "assets/sound_asset.h"
#include "reflect/codec.h"

namespace dw {

/// With versions down to 128 px. Those of different `name`s are different files.
inline Bytes cooked_image(std::string_view name, uint32_t width, uint32_t height) {
  CookedImage image;
  for (; image.texture.versions.empty() || std::max(width, height) >= 128; width /= 2, height /= 2)
    image.texture.versions.push_back({{sha256(concat(name, width)), width * height / 8}, width, height});
  return encode(image);
}

inline Bytes cooked_sound(float seconds) { return encode(CookedSound{seconds, "ogg"}); }

/// It rises evenly along +X, from black to white.
inline Bytes cooked_ramp() { return encode_heightmap({2, 2, {0, UINT16_MAX, 0, UINT16_MAX}}); }

/// JSON for a world's list of assets, whose files are called as they are.
inline std::string listing(std::string_view list, const std::vector<std::string>& ids) {
  std::string entries;
  for (const std::string& id : ids) entries += concat(R"({"id": ")", id, R"(", "file": ")", id, R"("},)");
  return concat('"', list, R"(": [)", entries, "],");
}

}  // namespace dw
