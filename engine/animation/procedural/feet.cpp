#include "animation/procedural/feet.h"

#include "animation/procedural/ik.h"
#include "core/profile.h"
#include "physics/motor_settings.h"

namespace dw {
namespace {

// In metres.
/// A foot is down below the one, and stays so up to the other. Higher ones leave it hanging in the air.
constexpr float kTouchHeight = 0.016F;
constexpr float kLiftHeight = 0.02F;
/// How far above and below the base a foot finds ground.
constexpr float kGroundReach = physics::kStepHeight + 0.05F;
constexpr Capsule kProbe{.radius = 0.01F};
/// A body that moves further in one frame has been put there.
constexpr float kMaxFrameStep = 1.5F;

// In legs.
/// How far from where the clip has it a planted foot stays, while its body stands or walks.
constexpr float kStandingSlack = 0.16F;
constexpr float kWalkingSlack = 0.42F;
constexpr float kHopHeight = 0.07F;
/// A leg that is quite straight snaps.
constexpr float kMaxStretch = 0.998F;
constexpr float kMaxSink = 0.55F;

/// The cosines of how far a planted foot is turned from its body.
constexpr float kStandingTwist = 0.8F;
constexpr float kWalkingTwist = 0.35F;

// In seconds.
constexpr float kStepSeconds = 0.2F;
constexpr float kGroundEase = 0.05F;
constexpr float kSinkEase = 0.09F;

/// The share of a lag that is closed.
float eased(float elapsed, float ease) { return elapsed / (elapsed + ease); }

/// Nothing if it is gone.
std::optional<Pose> frame_of(const CollisionScene& scene, BodyKey body) {
  if (body == BodyKey{}) return Pose();
  const auto found = std::ranges::find(scene.moving, body, &MovingBody::key);
  return found == scene.moving.end() ? std::nullopt : std::optional(found->current);
}

std::optional<Hit> find_ground(const Footing& footing, Vec3 ankle) {
  // From under the seat, which is no floor.
  const float above = footing.is_sitting ? 0.35F : kGroundReach;
  const Vec3 from(ankle.GetX(), footing.base.GetY() + above, ankle.GetZ());
  const Vec3 down(0, -above - kGroundReach, 0);
  std::optional<Hit> hit = cast_capsule(footing.ground, kProbe, from, down);
  // The edge of a step is steep, though its tread is not.
  if (hit && !physics::is_walkable(hit->normal))
    hit = cast_capsule(footing.ground, kProbe, from - horizontal(hit->normal) * (2 * kProbe.radius), down);
  return hit && hit->fraction > 0 && physics::is_walkable(hit->normal) ? hit : std::nullopt;
}

}  // namespace

/// As the clip has it, in the place.
struct Feet::Leg {
  uint32_t hip = 0;
  uint32_t knee = 0;
  uint32_t foot = 0;
  Vec3 ankle = Vec3::sZero();
  float length = 0;
  /// Metres from its sole to the base.
  float lift = 0;
};

void Feet::follow(Foot& foot, const Foot& other, const Leg& leg, const Footing& footing, float elapsed) const {
  const float ground_before = foot.ground;
  Vec3 normal = Vec3::sAxisY();
  float lift = std::max(leg.lift, 0.0F);

  const std::optional<Pose> frame = foot.planted ? frame_of(footing.ground, foot.planted->body) : std::nullopt;
  if (frame) {
    foot.planted->point += frame->rotation.Conjugated() * carried_;
    const Vec3 point = frame->to_world(foot.planted->point);
    const Vec3 forward = frame->rotation * foot.planted->forward;
    foot.lag = horizontal(point - leg.ankle);
    foot.twist = Quat::sFromTo(footing.forward, forward);
    foot.ground = point.GetY() - footing.base.GetY();
    normal = frame->rotation * foot.planted->normal;

    // One who stands moves one foot at a time, unless both are far behind.
    const bool is_tight = !footing.is_walking && other.planted;
    const bool is_strained = foot.lag.Length() > (is_tight ? kStandingSlack : kWalkingSlack) * leg.length ||
                             forward.Dot(footing.forward) < (is_tight ? kStandingTwist : kWalkingTwist) ||
                             std::abs(foot.ground) > kGroundReach + physics::kStepHeight;
    if (leg.lift > kLiftHeight || is_strained) {
      foot.planted.reset();
      foot.freed = 0;
      foot.hop = leg.lift > kLiftHeight ? 0 : std::max(kHopHeight * leg.length, 2 * kLiftHeight);
    }
  } else {
    foot.planted.reset();
  }

  float left = 1;
  if (!foot.planted) {
    foot.freed = std::min(foot.freed + elapsed / kStepSeconds, 1.0F);
    left = 1 - smoothstep(foot.freed);
    if (left == 0) foot.hop = 0;
    if (foot.hop > 0) lift = std::max(lift, foot.hop * 2 * std::sqrt(foot.freed * (1 - foot.freed)));
    const Vec3 ankle = leg.ankle + foot.lag * left;
    const std::optional<Hit> hit = find_ground(footing, ankle);
    foot.ground = hit ? hit->point.GetY() - footing.base.GetY() : 0;
    if (hit) normal = hit->normal;
    foot.hover += ground_before - foot.ground;

    if (hit && !footing.is_sitting && foot.hop == 0 && lift < kTouchHeight) {
      const Pose under = frame_of(footing.ground, hit->body).value_or(Pose());
      const Quat back = under.rotation.Conjugated();
      foot.planted = Spot{hit->body, under.to_local(Vec3(ankle.GetX(), hit->point.GetY(), ankle.GetZ())),
                          back * hit->normal, back * (part_of(foot.twist, left) * footing.forward)};
    }
  }

  const float share = eased(elapsed, kGroundEase);
  // Rising ground must not catch up with a foot that is still on its way.
  foot.hover = std::max(foot.hover * (1 - share), std::min(kLiftHeight - lift, 0.0F));
  const bool is_near = lift < kHopHeight * leg.length && !footing.is_sitting;
  foot.tilt = foot.tilt.LERP(is_near ? Quat::sFromTo(Vec3::sAxisY(), normal) : Quat::sIdentity(), share).Normalized();
  const float rise = foot.ground + foot.hover + lift - leg.lift;
  foot.shift = foot.lag * left + Vec3(0, footing.is_sitting ? std::max(foot.ground - leg.lift, 0.0F) : rise, 0);
  foot.turn = foot.tilt * part_of(foot.twist, left);
}

void Feet::plant(const Skeleton& skeleton, const Footing* footing, float elapsed, std::span<Mat44> world) {
  DW_ZONE();
  const Humanoid& body = *skeleton.humanoid;
  const auto at = [&](uint32_t node) { return world[node].GetTranslation(); };
  const bool is_cut = footing && last_base_ && !footing->base.IsClose(*last_base_, JPH::Square(kMaxFrameStep));
  if (is_cut) *this = {};
  last_base_ = footing ? std::optional(footing->base) : std::nullopt;

  // What moves one who stands, other than the body under them, moves their feet too.
  const std::optional<Pose> under = footing && standing_ ? frame_of(footing->ground, standing_->body) : std::nullopt;
  carried_ =
      under && !footing->is_walking ? horizontal(footing->base - under->to_world(standing_->point)) : Vec3::sZero();

  std::array<Leg, 2> legs;
  float wanted_sink = 0;
  float needed_sink = -FLT_MAX;
  for (const Side side : kBothSides) {
    const auto index = std::to_underlying(side);
    Foot& foot = feet_[index];
    Leg& leg = legs[index] = {body.node(bone(Bone::UpperLeg, side)), body.node(bone(Bone::LowerLeg, side)),
                              body.node(bone(Bone::Foot, side))};
    leg.ankle = at(leg.foot);
    if (!footing) {
      const float left = 1 - eased(elapsed, kGroundEase);
      foot = {.shift = foot.shift * left, .turn = part_of(foot.turn, left)};
      continue;
    }
    leg.length = body.leg_length() * footing->scale;
    const float ankle_height = body.frame(static_cast<int32_t>(leg.foot)).GetTranslation().GetY() - body.floor();
    leg.lift = leg.ankle.GetY() - footing->base.GetY() - ankle_height * footing->scale;
    follow(foot, feet_[1 - index], leg, *footing, elapsed);
    if (footing->is_sitting) continue;

    wanted_sink = index == 0 ? -foot.ground : std::max(wanted_sink, -foot.ground);
    if (!foot.planted) continue;
    const Vec3 to_hip = at(leg.hip) - (leg.ankle + foot.shift);
    // No straighter than the clip has it, so that one who stands on level ground does not crouch.
    const float reach = std::max(kMaxStretch * leg.length, (at(leg.hip) - leg.ankle).Length());
    const float needed = to_hip.GetY() - std::sqrt(std::max(reach * reach - horizontal(to_hip).LengthSq(), 0.0F));
    needed_sink = std::max(needed_sink, std::min(needed, kMaxSink * leg.length));
    // It is out of reach, so it steps from where the leg ends.
    if (needed > kMaxSink * leg.length && footing->is_walking) {
      foot.planted.reset();
      foot.freed = 0;
      foot.hop = kHopHeight * leg.length;
    }
  }
  if (footing) wanted_sink = std::clamp(wanted_sink, -kLiftHeight, kMaxSink * legs[0].length);
  sink_ = std::max(sink_ + (wanted_sink - sink_) * eased(elapsed, footing ? kSinkEase : kGroundEase), needed_sink);

  const std::optional<Spot>& spot = feet_[0].planted ? feet_[0].planted : feet_[1].planted;
  standing_.reset();
  if (spot) standing_ = Spot{spot->body, frame_of(footing->ground, spot->body)->to_local(footing->base)};

  shift_nodes(world, Vec3(0, -sink_, 0));
  for (size_t index = 0; index < legs.size(); ++index) {
    const auto& [hip, knee, foot, ankle, length, lift] = legs[index];
    const Vec3 target = ankle + feet_[index].shift;
    if (target.IsClose(at(foot), 1e-8F) && feet_[index].turn.IsClose(Quat::sIdentity(), 1e-6F)) continue;
    // The way that the knee points already, or ahead if it is straight.
    const Vec3 line = (at(foot) - at(hip)).NormalizedOr(-Vec3::sAxisY());
    const Vec3 thigh = at(knee) - at(hip);
    const Vec3 ahead = footing ? footing->forward * (0.05F * length) : Vec3::sZero();
    const auto [upper, lower] = solve_limb(at(hip), at(knee), at(foot), target, thigh - line * thigh.Dot(line) + ahead);
    turn_nodes(world, hip, skeleton.ends[hip], upper);
    turn_nodes(world, knee, skeleton.ends[knee], lower);
    turn_nodes(world, foot, skeleton.ends[foot], feet_[index].turn * (lower * upper).Conjugated());
  }
}

}  // namespace dw
