#include "animation/clips/clip_sampler.h"

#include <algorithm>
#include <map>

namespace dw {
namespace {

/// Of two quaternions. Above this, a lerp between them is within a ten-thousandth of a radian of a slerp.
constexpr float kNearCosine = 0.99F;

/// A spline can pass through zero, which is no rotation at all.
Vec4 normalized_rotation(Vec4 value) {
  constexpr float kMinLengthSq = 1e-12F;
  const float length_sq = value.LengthSq();
  return length_sq > kMinLengthSq ? value / std::sqrt(length_sq) : Quat::sIdentity().GetXYZW();
}

/// The weight at which a normalized lerp lands where a slerp would, to a thousandth of a radian and without
/// trigonometry. The fit is from Arseny Kapoulkine's "Approximating slerp".
Vec4 slerp_weight(Vec4 cosine, Vec4 weight) {
  const auto all = Vec4::sReplicate;
  const Vec4 curve = all(1.0904F) + cosine * (all(-3.2452F) + cosine * (all(3.55645F) - cosine * 1.43519F));
  const Vec4 base = all(0.848013F) + cosine * (all(-1.06021F) + cosine * 0.215638F);
  const Vec4 centred = weight - all(0.5F);
  return weight + weight * centred * (weight - all(1)) * (curve * centred * centred + base);
}

/// The last key at or before `time`, which lies between the first and the last. Exporters mostly space keys evenly,
/// so a guess usually saves the search.
size_t find_key(std::span<const float> times, float time) {
  const float fraction = (time - times.front()) / (times.back() - times.front());
  const auto guess = std::min(static_cast<size_t>(fraction * static_cast<float>(times.size() - 1)), times.size() - 2);
  if (times[guess] <= time && time < times[guess + 1]) return guess;
  return static_cast<size_t>(std::ranges::upper_bound(times, time) - times.begin()) - 1;
}

}  // namespace

ClipSampler::ClipSampler(const Model& model, const Clip& clip) : pose_(rest_lanes(model)) {
  std::map<std::tuple<bool, const std::vector<float>&>, uint32_t> timelines;
  std::map<std::tuple<uint32_t, ChannelPath, uint32_t>, Track> tracks;
  for (const Channel& channel : clip.channels) {
    if (channel.values.size() == 1) {
      const Vec4 value = channel.values.front();
      pose_[channel.node / kLanes].set(channel.node % kLanes, channel.path,
                                       channel.path == ChannelPath::Rotation ? normalized_rotation(value) : value);
      continue;
    }
    const bool is_stepped = channel.interpolation == Interpolation::Step;
    const auto [found, is_new] = timelines.try_emplace({is_stepped, channel.times}, timelines_.size());
    if (is_new) timelines_.push_back({channel.times, is_stepped});
    const uint32_t timeline = found->second;
    if (channel.interpolation == Interpolation::CubicSpline) {
      splines_.push_back({&channel, timeline});
      continue;
    }
    const uint32_t group = channel.node / kLanes;
    tracks.try_emplace({group, channel.path, timeline}, Track{group, channel.path, timeline})
        .first->second.add(channel);
  }
  tracks_.reserve(tracks.size());
  for (auto& [key, track] : tracks) tracks_.push_back(std::move(track));
}

void ClipSampler::Track::add(const Channel& channel) {
  const uint32_t lane = channel.node % kLanes;
  is_animated[lane] = UINT32_MAX;
  keys.resize(channel.values.size(), TransformLanes().rotation);
  Vec4 before = channel.values.front();
  for (size_t key = 0; key < keys.size(); ++key) {
    const float cosine = path == ChannelPath::Rotation ? before.Dot(channel.values[key]) : 1;
    turns_far |= std::abs(cosine) < kNearCosine;
    before = cosine < 0 ? -channel.values[key] : channel.values[key];
    for (uint32_t component = 0; component < 4; ++component) keys[key][component][lane] = before[component];
  }
}

void ClipSampler::Timeline::seek(float time) {
  const bool is_within = time >= times.front() && time < times.back();
  key = next_key = static_cast<uint32_t>(is_within              ? find_key(times, time)
                                         : time >= times.back() ? times.size() - 1
                                                                : 0);
  weight = 0;
  if (!is_within || is_stepped) return;
  ++next_key;
  weight = (time - times[key]) / (times[next_key] - times[key]);
}

std::span<const TransformLanes> ClipSampler::sample(float time) {
  for (Timeline& timeline : timelines_) timeline.seek(time);
  for (const Track& track : tracks_) sample_track(track);
  for (const Spline& spline : splines_) sample_spline(spline);
  return pose_;
}

void ClipSampler::sample_track(const Track& track) {
  const Timeline& timeline = timelines_[track.timeline];
  const QuatLanes& from = track.keys[timeline.key];
  const QuatLanes& to = track.keys[timeline.next_key];
  const Vec4 weight = Vec4::sReplicate(timeline.weight);

  TransformLanes& local = pose_[track.group];
  const auto put = [&](Vec4& component, Vec4 value) { component = Vec4::sSelect(component, value, track.is_animated); };
  if (track.path == ChannelPath::Rotation) {
    const QuatLanes rotation =
        nlerp(from, to, Vec4::sOne(), track.turns_far ? slerp_weight(dot(from, to), weight) : weight);
    for (size_t i = 0; i < rotation.size(); ++i) put(local.rotation[i], rotation[i]);
  } else {
    VectorLanes& vector = track.path == ChannelPath::Translation ? local.translation : local.scale;
    for (size_t i = 0; i < vector.size(); ++i) put(vector[i], lerp(from[i], to[i], weight));
  }
}

void ClipSampler::sample_spline(const Spline& spline) {
  const Channel& channel = *spline.channel;
  const auto& [times, is_stepped, key, next_key, weight] = timelines_[spline.timeline];
  // Each is an in-tangent, a value and an out-tangent.
  const Vec4* from = &channel.values[size_t{3} * key];
  const Vec4* to = &channel.values[size_t{3} * next_key];
  const float interval = times[next_key] - times[key];
  const float square = weight * weight;
  const float cube = square * weight;
  const Vec4 value = from[1] * (2 * cube - 3 * square + 1) + from[2] * (interval * (cube - 2 * square + weight)) +
                     to[0] * (interval * (cube - square)) + to[1] * (3 * square - 2 * cube);
  pose_[channel.node / kLanes].set(channel.node % kLanes, channel.path,
                                   channel.path == ChannelPath::Rotation ? normalized_rotation(value) : value);
}

std::vector<Mat44> clip_pose(const Model& model, const Clip& clip, float time) {
  std::vector<Mat44> world(model.nodes.size());
  compose_hierarchy(model, ClipSampler(model, clip).sample(time), Mat44::sIdentity(), world);
  return world;
}

}  // namespace dw
