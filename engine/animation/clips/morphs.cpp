#include "animation/clips/morphs.h"

#include <algorithm>

namespace dw {

void blend_morph_weights(const Model& model, const Clip& clip, uint32_t mesh, float time, float share,
                         std::span<float> weights) {
  const auto mix_in = [&](const auto& weight_of) {
    for (size_t i = 0; i < weights.size(); ++i) weights[i] += (weight_of(i) - weights[i]) * share;
  };
  const auto channel = std::ranges::find(clip.morphs, mesh, &MorphChannel::mesh);
  if (channel == clip.morphs.end()) return mix_in([&](size_t i) { return model.meshes[mesh].weights[i]; });

  const std::vector<float>& times = channel->times;
  const auto after = static_cast<size_t>(std::ranges::upper_bound(times, time) - times.begin());
  const size_t key = std::max<size_t>(after, 1) - 1;
  const size_t next = std::min(after, times.size() - 1);
  const float interval = times[next] - times[key];
  const float t = interval > 0 && channel->interpolation != Interpolation::Step ? (time - times[key]) / interval : 0;
  const auto at = [&](size_t row, size_t i) { return channel->weights[row * weights.size() + i]; };
  if (channel->interpolation != Interpolation::CubicSpline)
    return mix_in([&](size_t i) { return at(key, i) + (at(next, i) - at(key, i)) * t; });
  // Each key is a row of in-tangents, one of values and one of out-tangents.
  mix_in([&](size_t i) {
    return std::lerp(at(3 * key + 1, i), at(3 * next + 1, i), smoothstep(t)) +
           interval * t * (1 - t) * (at(3 * key + 2, i) * (1 - t) - at(3 * next, i) * t);
  });
}

}  // namespace dw
