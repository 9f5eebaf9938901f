#include "voice/frame.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace dw {

float decibels_of(std::span<const float> samples) {
  const float energy = std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0F);
  if (!(energy > 0)) return kSilentDecibels;
  return std::clamp(10 * std::log10(energy / static_cast<float>(samples.size())), kSilentDecibels, 0.0F);
}

float mouth_at(float decibels) {
  constexpr float kShut = -48;
  constexpr float kWide = -18;
  return std::clamp((decibels - kShut) / (kWide - kShut), 0.0F, 1.0F);
}

}  // namespace dw
