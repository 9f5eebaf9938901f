#include "animation/graph/animator.h"

#include "animation/clips/morphs.h"
#include "animation/humanoid/shared_clips.h"
#include "core/profile.h"

namespace dw {
namespace {

/// A gait with less of the weight is not worth sampling.
constexpr float kLeastGaitWeight = 0.02F;
constexpr size_t kMaxSamples = kMaxLayers * 3 * 5 + 2;

}  // namespace

float looped(double seconds, float duration) {
  return duration > 0 ? static_cast<float>(seconds - duration * std::floor(seconds / duration)) : 0;
}

Animator::Animator(std::shared_ptr<const Character> character, std::span<const Cue> cues, float scale)
    : held_(std::move(character)),
      character_(*held_),
      model_(character_.skeleton->model()),
      cues_(cues),
      scale_(scale),
      fitted_cues_(cues.size()),
      upper_body_(mask_of(std::array{std::string("spine")})),
      rest_(rest_lanes(model_)),
      blended_(rest_),
      mixed_(rest_),
      world_(model_.nodes.size()) {
  samples_.reserve(kMaxSamples);
  for (const Layer& layer : character_.layers) {
    FittedLayer& fitted = layers_.emplace_back(FittedLayer{.mask = mask_of(layer.overlay.mask)});
    for (uint32_t state = 0; state < layer.states.size(); ++state) {
      const std::vector<BlendPoint>& points = layer.states[state].points;
      fitted.clips.emplace_back(points.size());
      // Its own are quick to fit. The others are baked, so they wait until they are played.
      for (uint32_t point = 0; point < points.size(); ++point) {
        if (points[point].clip.source == character_.skeleton) fit(layers_.size() - 1, state, point);
      }
    }
  }
}

/// Empty, for all, if the skeleton has none of them.
std::vector<Vec4> Animator::mask_of(std::span<const std::string> names) const {
  std::vector<Vec4> mask;
  for (const std::string& name : names) {
    const std::optional<uint32_t> root = character_.skeleton->find_node(name);
    if (!root) continue;
    mask.resize((model_.nodes.size() + kLanes - 1) / kLanes, Vec4::sZero());
    for (uint32_t node = *root; node < character_.skeleton->ends[*root]; ++node) mask[node / kLanes][node % kLanes] = 1;
  }
  return mask;
}

Animator::Fitted& Animator::fit(size_t layer, uint32_t state, uint32_t index) {
  std::unique_ptr<Fitted>& fitted = layers_[layer].clips[state][index];
  if (fitted) return *fitted;
  const Skeleton& skeleton = *character_.skeleton;
  const BlendPoint& point = character_.layers[layer].states[state].points[index];
  Clip clip = point.clip.fit_to(skeleton, scale_).value_or(Clip());
  std::optional<float> stride = point.stride;
  if (point.speed > 0) {
    const auto gait = point.clip.source || !skeleton.humanoid ? std::nullopt : shared_clips()[point.clip.index].gait;
    if (!stride && gait) stride = gait->stride(skeleton.humanoid->leg_length() * scale_);
    if (!stride) stride = measure_stride(skeleton, clip).transform([&](float units) { return units * scale_; });
    hold_in_place(skeleton, Travel::Drift, clip);
  }
  fitted = std::make_unique<Fitted>(model_, std::move(clip));
  fitted->stride = stride.value_or(point.speed * std::max(fitted->clip.duration, kTickSeconds));
  return *fitted;
}

Animator::Gaits Animator::weigh_gaits(const GraphState& state, const Playback& playback) {
  // The nearest direction on each hand, and how far round it is.
  struct Way {
    float direction = 0;
    float arc = FLT_MAX;
  };
  std::array<Way, 2> ways;
  for (const BlendPoint& point : state.points) {
    if (point.speed == 0) continue;
    float left = point.direction - playback.direction;
    if (left < 0) left += 2 * kPi;
    if (left < ways[0].arc) ways[0] = {point.direction, left};
    if (2 * kPi - left < ways[1].arc) ways[1] = {point.direction, 2 * kPi - left};
  }
  Gaits gaits;
  if (ways[0].arc == FLT_MAX) return gaits;

  float total = 0;
  const auto add = [&](const BlendPoint* point, float weight) {
    if (weight < kLeastGaitWeight) return;
    gaits.push_back({static_cast<uint32_t>(point - state.points.data()), weight});
    total += weight;
  };
  const float first_share = ways[0].direction == ways[1].direction ? 1 : ways[1].arc / (ways[0].arc + ways[1].arc);
  for (const auto& [way, share] : {std::pair(ways[0], first_share), std::pair(ways[1], 1 - first_share)}) {
    const BlendPoint* slower = nullptr;
    const BlendPoint* faster = nullptr;
    for (const BlendPoint& point : state.points) {
      if (point.speed == 0 || point.direction != way.direction) continue;
      if (point.speed <= playback.speed && (!slower || point.speed > slower->speed)) slower = &point;
      if (point.speed > playback.speed && (!faster || point.speed < faster->speed)) faster = &point;
    }
    float upper = faster ? 1 : 0;
    if (slower && faster) upper = (playback.speed - slower->speed) / (faster->speed - slower->speed);
    add(slower, share * (1 - upper));
    add(faster, share * upper);
  }
  for (Weighted& gait : gaits) gait.weight /= total;
  return gaits;
}

std::optional<float> Animator::stride(const Playback& playback) {
  const auto& states = playback.layers.front().states;
  if (states.empty()) return std::nullopt;
  const uint32_t index = states.back().state;
  const GraphState& state = character_.layers.front().states[index];
  const Gaits gaits = weigh_gaits(state, playback);
  if (gaits.size() <= 1) return gaits.empty() ? std::nullopt : std::optional(fit(0, index, gaits[0].point).stride);
  // Two directions together cover less ground than either.
  Vec3 covered = Vec3::sZero();
  float sum = 0;
  for (const auto& [point, weight] : gaits) {
    const float metres = fit(0, index, point).stride * weight;
    covered += yaw_rotation(state.points[point].direction).RotateAxisZ() * metres;
    sum += metres;
  }
  return std::max(covered.Length(), sum / 2);
}

void Animator::gather(size_t layer, const Playback::Playing& playing, const Playback& playback,
                      const Signals& signals) {
  const GraphState& state = character_.layers[layer].states[playing.state];
  const float weight = smoothstep(playing.weight);
  const auto standing = std::ranges::find(state.points, 0.0F, &BlendPoint::speed);
  const Gaits gaits = signals.walking > 0 ? weigh_gaits(state, playback) : Gaits();
  const float walking = gaits.empty() ? 0 : smoothstep(signals.walking);

  if (walking < 1 && standing != state.points.end()) {
    Fitted& fitted = fit(layer, playing.state, static_cast<uint32_t>(standing - state.points.begin()));
    const float duration = fitted.clip.duration;
    const float seconds = state.held    ? *state.held * duration
                          : state.rise  ? looped(playing.climbed / *state.rise, 1) * duration
                          : state.loops ? looped(signals.clock * state.rate, duration)
                                        : playing.seconds * state.rate;
    samples_.push_back({&fitted, seconds, weight * (1 - walking)});
  } else if (walking < 1 && layer == 0) {
    samples_.push_back({nullptr, 0, weight * (1 - walking)});
  }
  for (const auto& [point, share] : gaits) {
    Fitted& fitted = fit(layer, playing.state, point);
    samples_.push_back({&fitted, signals.phase * fitted.clip.duration, weight * walking * share});
  }
}

void Animator::gather(const Playback::InCue& playing, bool is_sitting) {
  const Cue* cue = playing.weight > 0 ? find_cue(cues_, playing.key) : nullptr;
  if (!cue) return;
  FittedCue& fitted = fitted_cues_[cue - cues_.data()];
  if (!std::exchange(fitted.is_known, true)) {
    fitted.mask = mask_of(cue->overlay.mask);
    if (std::optional<Clip> clip = cue->clip.fit_to(*character_.skeleton, scale_)) {
      hold_in_place(*character_.skeleton, cue->movement == Cue::Movement::Root ? Travel::All : Travel::Kept, *clip);
      fitted.clip = std::make_unique<Fitted>(model_, *std::move(clip));
    }
  }
  if (!fitted.clip) return;
  const float run = cue->loops ? looped(playing.seconds, cue->seconds()) : playing.seconds;
  samples_.push_back(
      {fitted.clip.get(), run / cue->seconds() * fitted.clip->clip.duration, smoothstep(playing.weight)});
  apply(samples_.size() - 1, cue->overlay, is_sitting && fitted.mask.empty() ? upper_body_ : fitted.mask);
}

void Animator::apply(size_t first, const Overlay& overlay, std::span<const Vec4> mask) {
  const auto sample = [&](const Sample& each) {
    return each.fitted ? each.fitted->sampler.sample(each.seconds) : rest_;
  };
  LocalPose mixed;
  float total = 0;
  for (Sample& each : std::span(samples_).subspan(first)) {
    const float weight = std::exchange(each.weight, 0);
    if (weight <= 0) continue;
    if (overlay.is_additive) {
      std::vector<TransformLanes>& reference = each.fitted->reference;
      if (reference.empty()) reference.assign_range(each.fitted->sampler.sample(0));
      if (local_.data() != blended_.data()) std::ranges::copy(std::exchange(local_, blended_), blended_.begin());
      add_pose(reference, sample(each), weight * overlay.weight, blended_, mask);
      continue;
    }
    total += weight;
    // From here on it is its share of all that came before it, as morph() needs.
    each.weight = first == 0 ? weight / total : weight * overlay.weight;
    if (mixed.empty()) {
      mixed = sample(each);
    } else {
      std::vector<TransformLanes>& into = first == 0 ? blended_ : mixed_;
      blend_poses(mixed, sample(each), weight / total, into);
      mixed = into;
    }
  }
  if (mixed.empty()) return;
  if (first > 0) blend_poses(local_, mixed, std::min(total, 1.0F) * overlay.weight, blended_, mask);
  local_ = first == 0 ? mixed : blended_;
}

std::span<Mat44> Animator::pose(const Playback& playback, const Signals& signals, const Mat44& root) {
  DW_ZONE();
  samples_.clear();
  local_ = rest_;
  for (size_t layer = 0; layer < layers_.size(); ++layer) {
    const size_t first = samples_.size();
    for (const Playback::Playing& playing : playback.layers[layer].states) gather(layer, playing, playback, signals);
    apply(first, character_.layers[layer].overlay, layers_[layer].mask);
  }
  gather(playback.fading, signals.has(Fact::Sitting));
  gather(playback.cue, signals.has(Fact::Sitting));
  compose_hierarchy(model_, local_, root, world_);
  return world_;
}

void Animator::morph(uint32_t mesh, std::span<float> weights) const {
  static const Clip kRest;
  std::ranges::copy(model_.meshes[mesh].weights, weights.begin());
  for (const auto& [fitted, seconds, weight] : samples_) {
    if (weight > 0) blend_morph_weights(model_, fitted ? fitted->clip : kRest, mesh, seconds, weight, weights);
  }
}

}  // namespace dw
