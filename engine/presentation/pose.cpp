#include "presentation/pose.h"

#include <algorithm>

#include "core/check.h"

namespace dw {
namespace {

/// A spline can pass through zero, which is no rotation at all.
Quat normalized_rotation(Vec4 value) {
  constexpr float kMinLengthSq = 1e-12F;
  const float length_sq = value.LengthSq();
  return length_sq > kMinLengthSq ? Quat(value / std::sqrt(length_sq)) : Quat::sIdentity();
}

/// Not normalized.
Vec4 lerp_short_way(Vec4 from, Vec4 to, float weight) {
  const Vec4 sign = Vec4::sAnd(from.DotV(to), Vec4::sReplicate(-0.0F));
  return from + (Vec4::sXor(to, sign) - from) * weight;
}

/// The weight at which a normalized lerp lands where a slerp would, to a thousandth of a radian and without
/// trigonometry. The fit is from Arseny Kapoulkine's "Approximating slerp".
float slerp_weight(Vec4 from, Vec4 to, float weight) {
  const float cosine = std::abs(from.Dot(to));
  const float curve = 1.0904F + cosine * (-3.2452F + cosine * (3.55645F - cosine * 1.43519F));
  const float base = 0.848013F + cosine * (-1.06021F + cosine * 0.215638F);
  const float centred = weight - 0.5F;
  return weight + weight * centred * (weight - 1) * (curve * centred * centred + base);
}

Vec4 key_value(const Channel& channel, size_t key) {
  return channel.values[channel.interpolation == Interpolation::CubicSpline ? 3 * key + 1 : key];
}

Vec4 hermite(const Channel& channel, size_t key, float weight, float interval) {
  const Vec4* values = &channel.values[3 * key + 1];  // Value, out-tangent, then the next in-tangent and value.
  const float square = weight * weight;
  const float cube = square * weight;
  return values[0] * (2 * cube - 3 * square + 1) + values[1] * (interval * (cube - 2 * square + weight)) +
         values[2] * (interval * (cube - square)) + values[3] * (3 * square - 2 * cube);
}

/// The last key at or before `time`, which lies between the first and the last. Exporters mostly space keys evenly,
/// so a guess usually saves the search.
size_t find_key(std::span<const float> times, float time) {
  const float fraction = (time - times.front()) / (times.back() - times.front());
  const auto guess = std::min(static_cast<size_t>(fraction * static_cast<float>(times.size() - 1)), times.size() - 2);
  if (times[guess] <= time && time < times[guess + 1]) return guess;
  return static_cast<size_t>(std::ranges::upper_bound(times, time) - times.begin()) - 1;
}

Vec4 sample_channel(const Channel& channel, float time) {
  const std::vector<float>& times = channel.times;
  if (time >= times.back()) return key_value(channel, times.size() - 1);
  if (!(time >= times.front())) return key_value(channel, 0);

  const size_t key = find_key(times, time);
  if (channel.interpolation == Interpolation::Step) return channel.values[key];
  const float interval = times[key + 1] - times[key];
  const float weight = (time - times[key]) / interval;
  if (channel.interpolation == Interpolation::CubicSpline) return hermite(channel, key, weight, interval);

  const Vec4 from = channel.values[key];
  const Vec4 to = channel.values[key + 1];
  if (channel.path == ChannelPath::Rotation) return lerp_short_way(from, to, slerp_weight(from, to, weight));
  return from + (to - from) * weight;
}

}  // namespace

void sample_clip(const Model& model, const Clip& clip, float time, std::span<Transform> local) {
  DW_CHECK(local.size() == model.nodes.size());
  std::ranges::transform(model.nodes, local.begin(), &ModelNode::rest);
  for (const Channel& channel : clip.channels) {
    const Vec4 value = sample_channel(channel, time);
    Transform& node = local[channel.node];
    switch (channel.path) {
      case ChannelPath::Translation:
        node.translation = Vec3(value);
        break;
      case ChannelPath::Rotation:
        node.rotation = normalized_rotation(value);
        break;
      case ChannelPath::Scale:
        node.scale = Vec3(value);
        break;
    }
  }
}

void blend_poses(std::span<Transform> local, std::span<const Transform> other, float weight) {
  DW_CHECK(local.size() == other.size());
  for (size_t index = 0; index < local.size(); ++index) {
    Transform& from = local[index];
    const Transform& to = other[index];
    from.translation += (to.translation - from.translation) * weight;
    from.rotation = Quat(lerp_short_way(from.rotation.GetXYZW(), to.rotation.GetXYZW(), weight).Normalized());
    from.scale += (to.scale - from.scale) * weight;
  }
}

void compose_hierarchy(const Model& model, std::span<const Transform> local, const Mat44& root,
                       std::span<Mat44> world) {
  DW_CHECK(local.size() == model.nodes.size() && world.size() == local.size());
  for (size_t index = 0; index < local.size(); ++index) {
    const int32_t parent = model.nodes[index].parent;
    world[index] = (parent == kNone ? root : world[static_cast<size_t>(parent)]) * local[index].matrix();
  }
}

}  // namespace dw
