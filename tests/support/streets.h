#pragma once

#include "support/worlds.h"

namespace dw {

inline constexpr int kPlotMetres = 6;

/// JSON for `columns` by `rows` plots around the origin, as entries of a place's objects. Each has a slab of ground
/// whose top is at y = 0, named like "slab -1 2" for the one at x = -6 and z = 12, and a "hut -1 2" on its corner. The
/// lines between the huts, such as x = 0, are free. `hut` is JSON for a hut's form.
inline std::string streets(int columns, int rows, std::string_view hut = R"("shape": "box", "scale": 2)") {
  std::string objects;
  for (int row = -rows / 2; row < rows / 2; ++row) {
    for (int column = -columns / 2; column < columns / 2; ++column) {
      const int x = kPlotMetres * column;
      const int z = kPlotMetres * row;
      objects += box(concat("slab ", column, ' ', row), concat('[', x, ", -0.5, ", z, ']'), "[6, 1, 6]");
      objects +=
          concat(R"({"id": "hut )", column, ' ', row, R"(", "position": [)", x + 3, ", 1, ", z + 3, "], ", hut, "},");
    }
  }
  return objects;
}

/// As yard(), without its floor.
inline std::string bare_yard(std::string_view objects, std::string_view extra = "") {
  std::string text = yard(objects, extra);
  const size_t floor = text.find(R"({"id": "floor")");
  return text.erase(floor, text.find("},", floor) + 2 - floor);
}

/// The same world with that hut a metre higher.
inline std::string with_hut_raised(std::string world, std::string_view id) {
  return world.replace(world.find(", 1, ", world.find(concat('"', id, '"'))), 5, ", 2, ");
}

}  // namespace dw
