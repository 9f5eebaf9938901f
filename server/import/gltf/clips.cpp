#include "import/gltf/clips.h"

#include <algorithm>

#include "import/limits.h"

namespace dw::gltf {
namespace {

// In the order of ChannelPath and Interpolation.
constexpr std::string_view kPaths[] = {"translation", "rotation", "scale"};
constexpr std::string_view kInterpolations[] = {"STEP", "LINEAR", "CUBICSPLINE"};

std::vector<Vec4> read_values(const Channel& channel, Floats numbers) {
  const size_t width = channel.numbers_per_value();
  const size_t stride = channel.values_per_key();
  std::vector<Vec4> values(numbers.size() / width);
  for (size_t i = 0; i < values.size(); ++i) {
    const Vec4 value = vector_at(numbers, width, i);
    const bool is_tangent = i % stride != stride / 2;
    values[i] = channel.path == ChannelPath::Rotation && !is_tangent ? to_rotation(value).GetXYZW() : value;
  }
  return values;
}

/// Exporters often key every frame of a joint that never moves.
void drop_repeated_keys(Channel& channel) {
  const auto is_first = [&](Vec4 value) { return value == channel.values.front(); };
  if (channel.interpolation == Interpolation::CubicSpline || !std::ranges::all_of(channel.values, is_first)) return;
  channel.times.resize(1);
  channel.values.resize(1);
}

class ClipReader {
 public:
  ClipReader(const Hierarchy& hierarchy, Accessors& accessors) : hierarchy_(hierarchy), accessors_(accessors) {}

  Clip read(const Field& animation) {
    Clip clip;
    if (animation["name"]) clip.name = truncate_utf8(text(animation["name"]), kMaxNameBytes);
    const std::vector<Field> samplers = objects(animation["samplers"], kMaxModelChannels, "animation samplers");
    for (const Field& sampler : samplers) clip.duration = std::max(clip.duration, last_time(sampler["input"]));

    for (const Field& field : objects(animation["channels"], kMaxModelChannels, "animation channels")) {
      const Field sampler = entry(field["sampler"], samplers);
      std::optional<Channel> channel = read_target(field["target"].required());
      if (channel && read_keys(sampler, *channel)) clip.channels.push_back(*std::move(channel));
    }
    return clip;
  }

 private:
  float last_time(const Field& input) {
    const Floats times = accessors_.floats(input, 1);
    keys_ += times.size();
    if (!within_limit(input, keys_, kMaxModelKeys, "animation keys")) return 0;
    if (times.empty() || times.front() < 0 || !std::ranges::is_sorted(times)) {
      return input.reject("key times must start at zero or later, and increase"), 0.0F;
    }
    return times.back();
  }

  std::optional<Channel> read_target(const Field& target) const {
    const auto* path = std::ranges::find(kPaths, text(target["path"]));
    if (!target["node"]) return std::nullopt;
    const std::optional node = index_below(target["node"], hierarchy_.placed.size());
    if (!node || hierarchy_.placed[*node] == kNone || path == std::end(kPaths)) return std::nullopt;
    return Channel{.node = static_cast<uint32_t>(hierarchy_.placed[*node]),
                   .path = static_cast<ChannelPath>(path - kPaths)};
  }

  bool read_keys(const Field& sampler, Channel& channel) {
    channel.interpolation = read_interpolation(sampler["interpolation"]);
    const Floats times = accessors_.floats(sampler["input"], 1);
    const Floats numbers = accessors_.floats(sampler["output"], channel.numbers_per_value());
    const size_t values = times.size() * channel.values_per_key();
    if (numbers.size() != values * channel.numbers_per_value()) {
      sampler["output"].reject(concat("expected ", values, " values for ", times.size(), " key times"));
    }
    if (!accessors_.buffers().reserve(sampler, values * sizeof(Vec4))) return false;

    channel.times.assign(times.begin(), times.end());
    channel.values = read_values(channel, numbers);
    drop_repeated_keys(channel);
    return true;
  }

  const Hierarchy& hierarchy_;
  Accessors& accessors_;
  size_t keys_ = 0;
};

}  // namespace

Interpolation read_interpolation(const Field& field) {
  if (!field) return Interpolation::Linear;
  return static_cast<Interpolation>(field.choice("interpolation", kInterpolations).value_or(0));
}

std::vector<Clip> read_clips(const Field& root, const Hierarchy& hierarchy, Accessors& accessors) {
  ClipReader reader(hierarchy, accessors);
  std::vector<Clip> clips;
  for (const Field& animation : objects(root["animations"], kMaxModelClips, "clips")) {
    clips.push_back(reader.read(animation));
  }
  return clips;
}

}  // namespace dw::gltf
