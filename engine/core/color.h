#pragma once

#include <optional>
#include <string>

#include "core/math.h"

namespace dw {

/// "#rrggbb", "#rgb" or a name from CSS, in any case.
std::optional<Color> parse_color(std::string_view text);

/// All of those names.
std::string color_names(char separator);

/// As "#rrggbb".
std::string color_to_text(Color color);

/// From sRGB to linear light, and back.
Vec3 to_linear(Color color);
Color to_color(Vec3 linear);
float linear_of(uint8_t channel);

}  // namespace dw
