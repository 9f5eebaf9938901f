#include "animation/graph/default_graph.h"

#include "animation/humanoid/shared_clips.h"

namespace dw {
namespace {

using enum Fact;

/// In m/s.
constexpr float kWalkSpeed = 1.4F;
constexpr float kRunSpeed = 3.2F;
/// Metres.
constexpr float kClimbRise = 1.3F;
/// Seconds.
constexpr float kHeldPoseFade = 0.06F;

std::vector<BlendPoint> ground_blend(const ClipRoles& roles, bool shares) {
  std::vector<BlendPoint> points;
  const auto add = [&](const std::optional<ClipRef>& clip, float speed, float degrees,
                       std::optional<float> stride = {}) {
    if (clip) points.push_back({*clip, speed, JPH::DegreesToRadians(degrees), stride});
  };
  add(roles.idle, 0, 0);
  add(roles.walk, kWalkSpeed, 0, roles.stride);
  add(roles.run, kRunSpeed, 0);
  add(roles.back, kRunSpeed, 180);
  add(roles.left, kRunSpeed, 90);
  add(roles.right, kRunSpeed, -90);
  if (!shares) return points;

  // Two styles of walking the same way would not blend.
  const std::vector<BlendPoint> own = points;
  for (const SharedClip& clip : shared_clips()) {
    const auto goes_the_same_way = [&](const BlendPoint& point) {
      return point.speed > 0 && point.direction == JPH::DegreesToRadians(clip.gait->direction);
    };
    if (clip.gait && std::ranges::none_of(own, goes_the_same_way))
      add(ClipRef::shared(clip.name), clip.gait->speed, clip.gait->direction);
  }
  return points;
}

Layer base_layer(const ClipRoles& roles, bool shares) {
  Layer layer{.states = {{"ground", ground_blend(roles, shares)}}};
  /// Each state comes before those that are added after it.
  Facts taken = 0;
  const auto add = [&](const std::optional<ClipRef>& clip, GraphState state, Transition entry) -> uint32_t {
    if (!clip) return 0;
    state.points = {{*clip}};
    entry.to = static_cast<uint32_t>(layer.states.size());
    entry.unless |= taken;
    layer.states.push_back(std::move(state));
    layer.transitions.push_back(entry);
    return 1U << entry.to;
  };
  if (add(roles.sit, {"sit"}, {.when = facts(Sitting), .fade = 0.25F})) taken |= facts(Sitting);
  if (add(roles.climb, {.id = "climb", .rise = kClimbRise}, {.when = facts(Climbing)})) taken |= facts(Climbing);

  const uint32_t jump =
      add(roles.jump, {.id = "jump", .loops = false}, {.when = facts(Airborne, Rising), .fade = 0.08F});
  const uint32_t fall =
      add(roles.fall, {"fall"}, {.when = facts(Airborne), .unless = jump ? facts(Rising) : Facts{}, .fade = 0.25F});
  const uint32_t held = add(fall ? std::nullopt : roles.airborne, {.id = "airborne", .held = roles.airborne_at},
                            {.when = facts(Airborne), .unless = jump ? facts(Rising) : Facts{}, .fade = kHeldPoseFade});
  const uint32_t in_air = jump | fall | held;
  const uint32_t land = add(roles.land, {.id = "land", .loops = false},
                            {.from = in_air, .unless = facts(Airborne, Moving), .fade = 0.06F});

  layer.transitions.push_back({.from = in_air, .unless = facts(Airborne), .fade = held ? kHeldPoseFade : 0.1F});
  layer.transitions.push_back({.from = land, .when = facts(Finished)});
  layer.transitions.push_back({.from = land, .when = facts(Moving)});
  layer.transitions.push_back({.from = ~(in_air | land), .unless = taken, .fade = 0.2F});
  return layer;
}

/// For the arms and the chest, whatever the legs do.
Layer arms_layer(const ClipRef& carry, bool shares) {
  Layer layer{.states = {{"free"}, {"carry", {{carry}}}},
              .transitions = {{.to = 1, .when = facts(Carrying), .unless = facts(Climbing), .fade = 0.2F},
                              {.from = 1U << 1, .when = facts(Climbing)},
                              {.from = 1U << 1, .unless = facts(Carrying), .fade = 0.2F}},
              .overlay = {.mask = {"spine"}}};
  if (!shares) return layer;
  layer.states.push_back({"talk", {{ClipRef::shared("talk")}}});
  layer.transitions.push_back(
      {.from = 1U << 0, .to = 2, .when = facts(Talking), .unless = facts(Moving, Climbing, Equipped), .fade = 0.3F});
  layer.transitions.push_back({.from = 1U << 2, .unless = facts(Talking), .fade = 0.3F});
  for (const Fact busy : {Moving, Climbing, Equipped})
    layer.transitions.push_back({.from = 1U << 2, .when = facts(busy), .fade = 0.3F});
  return layer;
}

}  // namespace

std::vector<Layer> default_graph(ClipRoles roles, bool shares) {
  const auto share = [&](std::optional<ClipRef>& role, std::string_view name) {
    if (shares && !role) role = ClipRef::shared(name);
  };
  share(roles.idle, "idle");
  if (!roles.airborne) share(roles.jump, "jump");
  if (!roles.airborne) share(roles.fall, "fall");
  share(roles.land, "land");
  share(roles.climb, "climb");
  share(roles.carry, "carry");
  share(roles.sit, "sit");

  std::vector layers{base_layer(roles, shares)};
  if (roles.carry) layers.push_back(arms_layer(*roles.carry, shares));
  return layers;
}

}  // namespace dw
