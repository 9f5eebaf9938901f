#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "animation/humanoid/skeleton.h"

// An animation graph, with its names resolved. It is only data: an Animator plays it.

namespace dw {

inline constexpr size_t kMaxLayers = 4;
inline constexpr size_t kMaxStates = 32;
inline constexpr size_t kMaxTransitions = 128;
inline constexpr size_t kMaxBlendPoints = 24;

/// A clip of some model, or a shared one.
struct ClipRef {
  /// Null for a shared one.
  std::shared_ptr<const Skeleton> source;
  uint32_t index = 0;

  /// It must exist.
  static ClipRef shared(std::string_view name);

  /// Seconds.
  float duration() const;
  /// For a skeleton that is drawn at `scale`. Between humanoids it is retargeted; any other plays its own clip of that
  /// name. Nothing if it has none.
  std::optional<Clip> fit_to(const Skeleton& target, float scale) const;
  bool fits(const Skeleton& target) const;
};

/// What a transition can ask about.
enum class Fact : uint8_t { Airborne, Rising, Moving, Climbing, Carrying, Equipped, Sitting, Talking, Finished };
inline constexpr std::string_view kFactNames[] = {"airborne", "rising",  "moving",  "climbing", "carrying",
                                                  "equipped", "sitting", "talking", "finished"};
/// A bit for each.
using Facts = uint16_t;

constexpr Facts facts(std::same_as<Fact> auto... each) {
  return static_cast<Facts>((0 | ... | (1 << std::to_underlying(each))));
}

struct BlendPoint {
  ClipRef clip;
  /// In m/s, at which it has all the weight. A point without any is for standing.
  float speed = 0;
  /// Radians to the left of ahead.
  float direction = 0;
  /// Metres covered by one loop. Without it, that is measured.
  std::optional<float> stride{};
};

struct GraphState {
  std::string id;
  /// With none, a layer leaves the pose as it is.
  std::vector<BlendPoint> points{};
  /// A loop runs by a clock that never stops. Any other clip begins with its state, and holds its end.
  bool loops = true;
  float rate = 1;
  /// From 0 to 1: the one pose of the clip that is shown.
  std::optional<float> held{};
  /// Metres climbed in one loop, which then goes by height instead of time.
  std::optional<float> rise{};
};

struct Transition {
  /// A bit for each state.
  uint32_t from = UINT32_MAX;
  uint32_t to = 0;
  /// All of these must hold, and none of those.
  Facts when = 0;
  Facts unless = 0;
  /// Seconds. Under 0.05 shows as a cut, and over 0.3 as sluggish.
  float fade = 0.15F;
  /// In m/s.
  std::optional<float> faster{};
  std::optional<float> slower{};
  /// What a script must have set. Empty for none.
  std::optional<std::string> stance{};
};

/// How a layer or a cue goes over what is under it.
struct Overlay {
  /// Bones or nodes, each with its descendants. Empty for the whole body.
  std::vector<std::string> mask{};
  /// It adds how each clip differs from its own first frame.
  bool is_additive = false;
  float weight = 1;
};

struct Layer {
  /// It begins in the first.
  std::vector<GraphState> states;
  /// The first that applies is taken.
  std::vector<Transition> transitions{};
  Overlay overlay{};
};

/// A skeleton, and how it moves.
struct Character {
  std::shared_ptr<const Skeleton> skeleton;
  /// Never empty. The first is the base, and has no overlay.
  std::vector<Layer> layers;
  /// Both only for a humanoid.
  bool plants_feet = false;
  bool looks_around = false;
  /// It has only the plain three clips, and nothing is added to them.
  bool is_plain = false;

  /// Metres, if it has only one way to walk and that has been given.
  std::optional<float> only_stride() const;
  /// Whether any transition asks about it.
  bool heeds(Fact fact) const;
};

}  // namespace dw
