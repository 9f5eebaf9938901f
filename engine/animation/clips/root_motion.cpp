#include "animation/clips/root_motion.h"

#include "animation/clips/clip_sampler.h"

namespace dw {
namespace {

bool is_travel(const Channel& channel) { return channel.path == ChannelPath::Translation && channel.times.size() > 1; }

std::optional<uint32_t> find_root(const Skeleton& skeleton, const Clip& clip) {
  if (skeleton.humanoid) return skeleton.humanoid->node(bone(Bone::Hips));
  std::optional<uint32_t> topmost;
  for (const Channel& channel : clip.channels) {
    if (is_travel(channel)) topmost = std::min(topmost.value_or(channel.node), channel.node);
  }
  return topmost;
}

std::vector<Vec3> trace(const Model& model, const Clip& clip, uint32_t node, size_t steps) {
  ClipSampler sampler(model, clip);
  std::vector<Mat44> frames(model.nodes.size());
  std::vector<Vec3> path;
  for (size_t step = 0; step <= steps; ++step) {
    const float time = clip.duration * (static_cast<float>(step) / static_cast<float>(steps));
    compose_hierarchy(model, sampler.sample(time), Mat44::sIdentity(), frames);
    path.push_back(frames[node].GetTranslation());
  }
  return path;
}

}  // namespace

std::vector<Vec3> trace_root(const Skeleton& skeleton, const Clip& clip, size_t steps) {
  const std::optional<uint32_t> root = find_root(skeleton, clip);
  return root ? trace(skeleton.model(), clip, *root, steps) : std::vector(steps + 1, Vec3::sZero());
}

void hold_in_place(const Skeleton& skeleton, Travel removed, Clip& clip) {
  const std::optional<uint32_t> root = find_root(skeleton, clip);
  if (removed == Travel::Kept || !root || clip.duration == 0) return;
  const std::vector<Mat44> rest = clip_pose(skeleton.model(), {}, 0);
  for (Channel& channel : clip.channels) {
    if (!is_travel(channel) || channel.node > *root || skeleton.ends[channel.node] <= *root) continue;
    const int32_t parent = skeleton.model().nodes[channel.node].parent;
    const Mat44 frame = parent == kNone ? Mat44::sIdentity() : rest[parent];
    if (frame.GetDeterminant3x3() == 0) continue;
    const auto level = [&, back = frame.Inversed3x3()](Vec4 way) {
      return Vec4(back.Multiply3x3(horizontal(frame.Multiply3x3(Vec3(way)))), 0);
    };
    const size_t stride = channel.values_per_key();
    const Vec4 first = channel.values[stride / 2];
    const Vec4 velocity = level(channel.values[channel.values.size() - 1 - stride / 2] - first) / clip.duration;
    for (size_t i = 0; i < channel.values.size(); ++i) {
      const bool is_tangent = i % stride != stride / 2;
      Vec4& value = channel.values[i];
      if (removed == Travel::All) value -= level(is_tangent ? value : value - first);
      if (removed == Travel::Drift) value -= is_tangent ? velocity : velocity * channel.times[i / stride];
    }
  }
}

std::optional<float> measure_stride(const Skeleton& skeleton, const Clip& clip) {
  constexpr size_t kSteps = 60;
  /// Of the height that a foot is lifted to. Below it, the foot is down.
  constexpr float kPlanted = 0.12F;
  const std::vector<Vec3> ends = trace_root(skeleton, clip, 1);
  const float drift = horizontal(ends.back() - ends.front()).Length();
  const float least = 0.05F * (skeleton.model().bounds.IsValid() ? skeleton.model().bounds.GetSize().GetY() : 1);
  if (drift > least) return drift;
  if (!skeleton.humanoid) return std::nullopt;

  Vec3 passed = Vec3::sZero();
  float steps = 0;
  for (const Side side : kBothSides) {
    const std::vector<Vec3> path =
        trace(skeleton.model(), clip, skeleton.humanoid->node(bone(Bone::Foot, side)), kSteps);
    const auto [low, high] = std::ranges::minmax(path | std::views::transform(&Vec3::GetY));
    for (size_t step = 0; step < kSteps; ++step) {
      if (std::max(path[step].GetY(), path[step + 1].GetY()) > low + kPlanted * (high - low)) continue;
      passed += horizontal(path[step + 1] - path[step]);
      ++steps;
    }
  }
  const float stride = steps > 0 ? passed.Length() / steps * kSteps : 0;
  return stride > least ? std::optional(stride) : std::nullopt;
}

}  // namespace dw
