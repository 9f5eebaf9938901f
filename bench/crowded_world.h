#pragma once

#include "support/worlds.h"

namespace dw {

/// JSON for solid objects strewn over 200 m by 200 m, as entries of yard()'s objects. At most 100,000.
inline std::string scattered_objects(std::string_view name, int64_t count) {
  constexpr std::string_view kShapes[] = {"box", "sphere", "cylinder", "cone"};
  std::string list;
  for (int64_t i = 0; i < count; ++i) {
    const auto spread = [&](int64_t step) { return static_cast<double>(i * step % 20'011) / 100 - 100; };
    list += concat(R"({"id": ")", name, '-', i * 7919 % 100'003, R"(", "shape": ")", kShapes[i % 4],
                   R"(", "position": [)", spread(104'729), ", 0.5, ", spread(1'299'709), R"(], "rotation": [0, )",
                   i % 360, R"(, 0], "scale": [1.5, 2, 0.75], "material": {"color": "#8a6f4d", "roughness": 0.6}},)");
  }
  return list;
}

/// One place, as an editor would send it. `edit` moves one object.
inline std::string crowded_world(int64_t objects, int edit) {
  return yard(box("moved", concat("[", edit, ", 0, 0]"), "1") + scattered_objects("thing", objects - 2));
}

}  // namespace dw
