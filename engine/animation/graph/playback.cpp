#include "animation/graph/playback.h"

namespace dw {
namespace {

// In seconds.
/// Frames this far apart are too slow to blend between.
constexpr float kLongGap = 0.5F;
constexpr float kBlendEase = 0.08F;
/// A cue that is heard of later than this is shown where it has got to.
constexpr float kMaxCueDelay = 0.3F;

const Transition* find_transition(const Layer& layer, const Playback::Playing& current, const Signals& signals) {
  const GraphState& state = layer.states[current.state];
  const bool has_finished =
      state.points.empty() || current.seconds * state.rate >= state.points.front().clip.duration();
  const Facts known = signals.facts | (has_finished ? facts(Fact::Finished) : 0);
  const auto found = std::ranges::find_if(layer.transitions, [&](const Transition& each) {
    return (known & each.when) == each.when && (known & each.unless) == 0 && (each.from >> current.state & 1) != 0 &&
           each.to != current.state && signals.speed > each.faster.value_or(-1) &&
           signals.speed < each.slower.value_or(FLT_MAX) && (!each.stance || *each.stance == signals.stance);
  });
  return found == layer.transitions.end() ? nullptr : &*found;
}

/// For one who is first seen in the middle of things: nothing fades, and no entrance is made again.
void cut(const Layer& layer, const Signals& signals, Playback::InLayer& at) {
  Playback::Playing current = at.states.empty() ? Playback::Playing{} : at.states.back();
  for (size_t hops = 0; hops < layer.states.size(); ++hops) {
    current = {.state = current.state, .seconds = FLT_MAX / 1e6F};
    const Transition* taken = find_transition(layer, current, signals);
    if (!taken) break;
    current.state = taken->to;
  }
  at.states.clear();
  at.states.push_back(current);
}

void advance_layer(const Layer& layer, const Signals& signals, float elapsed, Playback::InLayer& at) {
  auto& states = at.states;
  if (const Transition* taken = find_transition(layer, states.back(), signals)) {
    Playback::Playing next{.state = taken->to, .weight = 0};
    if (auto* fading = std::ranges::find(states, taken->to, &Playback::Playing::state); fading != states.end()) {
      next.weight = fading->weight;
      states.erase(fading);
    }
    if (states.size() == states.capacity()) states.erase(states.begin());
    states.push_back(next);
    at.fade = taken->fade;
  }
  const float step = elapsed < at.fade ? elapsed / at.fade : 1;
  for (Playback::Playing& each : states) {
    each.weight = std::min(each.weight + (&each == &states.back() ? step : -step), 1.0F);
    each.seconds += elapsed;
    each.climbed += signals.rise * elapsed;
  }
  for (JPH::uint i = states.size() - 1; i-- > 0;) {
    if (states[i].weight <= 0) states.erase(&states[i]);
  }
}

float weight_at(const Cue& cue, float seconds) {
  const float to_end = cue.loops ? FLT_MAX : cue.seconds() - seconds;
  return std::clamp(std::min(seconds, to_end) / std::max(cue.fade, kTickSeconds), 0.0F, 1.0F);
}

bool is_same_run(const CueTime& one, const CueTime& other) { return one.key == other.key && one.began == other.began; }

void advance_cue(Playback& playback, std::span<const Cue> cues, const Signals& signals, float elapsed) {
  auto& [layers, speed, direction, current, fading, marked, marked_first, marked_end] = playback;
  const Cue* cue = find_cue(cues, signals.cue.key);
  if (!is_same_run(current, signals.cue)) {
    if (current.weight > 0) fading = current;
    const bool is_late = signals.is_present && signals.cue.seconds < kMaxCueDelay && signals.cue.seconds > elapsed &&
                         cue && cue->movement != Cue::Movement::Root;
    current = {signals.cue, 0, is_late ? signals.cue.seconds - elapsed : 0};
  }
  current.seconds = std::max(signals.cue.seconds - current.delay, 0.0F);
  current.weight = cue ? weight_at(*cue, current.seconds) : 0;

  const Cue* faded = fading.weight > 0 ? find_cue(cues, fading.key) : nullptr;
  fading.seconds += elapsed;
  fading.weight = faded ? fading.weight - elapsed / std::max(2 * faded->fade, kTickSeconds) : 0;

  marked_first = marked_end;
  if (!cue) return;
  const auto ticks_at = [](float seconds) { return static_cast<Tick>(std::max(seconds * kTicksPerSecond + 1, 0.0F)); };
  if (!is_same_run(marked, current)) {
    marked = current;
    // Whoever comes upon it later does not hear what is past.
    marked_first = current.seconds < kMaxCueDelay ? 0 : ticks_at(current.seconds - std::min(elapsed, kLongGap));
  }
  marked_end = std::max(marked_first, ticks_at(current.seconds));
}

}  // namespace

void Playback::advance(const Character& character, std::span<const Cue> cues, const Signals& signals, float elapsed) {
  const bool is_cut = layers.front().states.empty() || elapsed >= kLongGap;
  // The blend keeps to the last way of walking while that fades out.
  if (signals.has(Fact::Moving)) {
    const float share = is_cut || signals.walking == 0 ? 1 : std::min(elapsed / kBlendEase, 1.0F);
    speed += (signals.speed - speed) * share;
    if (signals.direction != direction)
      direction = normalize_angle(direction + normalize_angle(signals.direction - direction) * share);
  }
  for (size_t index = 0; index < character.layers.size(); ++index) {
    const Layer& layer = character.layers[index];
    is_cut ? cut(layer, signals, layers[index]) : advance_layer(layer, signals, elapsed, layers[index]);
  }
  advance_cue(*this, cues, signals, elapsed);
}

}  // namespace dw
