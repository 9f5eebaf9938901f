#include "presentation/actors/performance.h"

#include "animation/humanoid/shared_clips.h"
#include "animation/procedural/ik.h"
#include "core/profile.h"

namespace dw {
namespace {

// In m/s.
constexpr float kMovingSpeed = 0.1F;
constexpr float kRisingSpeed = 0.3F;

constexpr float kSitSeconds = 0.2F;
/// From shut to wide open.
constexpr float kMouthSeconds = 0.07F;

/// From 0 to 1. Two rhythms, so that it does not tick like a clock.
float blink_at(double clock) {
  constexpr float kSeconds = 0.18F;
  const float since = std::min(looped(clock, 5.3F), looped(clock + 2, 8.9F));
  return std::clamp(1.3F - std::abs(since / kSeconds * 2.6F - 1.3F), 0.0F, 1.0F);
}

}  // namespace

void Performance::advance(Animator& animator, const Direction& direction, float elapsed) {
  if (character_ != animator.shared_character()) {
    character_ = animator.shared_character();
    playback_.layers = {};
    stride_.reset();
    is_fine_ = false;
  }
  was_fine_ = std::exchange(is_fine_, false);
  elapsed_ = elapsed;
  mouth_ += std::clamp(direction.mouth - mouth_, -elapsed / kMouthSeconds, elapsed / kMouthSeconds);

  const auto& [speed, grounded, heading, is_climbing, is_sitting] = direction.locomotion;
  const float height = direction.root.GetTranslation().GetY();
  const float rise = elapsed > 0 ? (height - height_.value_or(height)) / elapsed : signals_.rise;
  height_ = height;
  const auto when = [](bool holds, Fact fact) { return holds ? facts(fact) : Facts{}; };
  signals_ = {
      .facts = static_cast<Facts>(direction.facts | when(!grounded, Fact::Airborne) |
                                  when(rise > kRisingSpeed, Fact::Rising) | when(speed >= kMovingSpeed, Fact::Moving) |
                                  when(is_climbing, Fact::Climbing) | when(is_sitting, Fact::Sitting)),
      .speed = speed,
      .rise = direction.is_afloat && is_climbing ? 1 : rise,
      .direction = heading,
      .walking = direction.gait.walk,
      .phase = direction.gait.phase,
      .clock = direction.clock,
      .stance = direction.stance,
      .cue = direction.cue,
      .is_present = direction.is_present};
  const bool is_first = playback_.layers.front().states.empty();
  playback_.advance(*character_, animator.cues(), signals_, elapsed);
  signals_.stance = {};
  // The gait's blend is on the samples' timeline, and so the same at any frame rate.
  if (character_->is_plain && character_->heeds(Fact::Airborne)) {
    auto& states = playback_.layers.front().states;
    states.clear();
    if (direction.gait.airborne < 1) states.push_back({.state = 0, .weight = 1 - direction.gait.airborne});
    if (direction.gait.airborne > 0) states.push_back({.state = 1, .weight = direction.gait.airborne});
  }
  seated_ = std::clamp(seated_ + (is_sitting ? 1.0F : -1.0F) * (is_first ? 1 : elapsed / kSitSeconds), 0.0F, 1.0F);
  if (signals_.has(Fact::Moving)) {
    if (const std::optional<float> metres = animator.stride(playback_)) stride_ = metres;
  }
}

/// Whatever chair its clip was made for.
void Performance::settle_on_seat(const Animator& animator, Vec3 base, std::span<Mat44> world) const {
  const Result<Humanoid>& body = character_->skeleton->humanoid;
  Vec3 shift = Vec3::sZero();
  if (!character_->heeds(Fact::Sitting)) {
    // It has no way to sit, so it stands on the seat.
    shift.SetY(kSeatHeight);
  } else if (body) {
    const auto hip = [&](Side side) { return world[body->node(bone(Bone::UpperLeg, side))].GetTranslation(); };
    shift = base + Vec3(0, kSeatHeight + kSeatToHip * body->leg_length() * animator.scale(), 0) -
            (hip(Side::Left) + hip(Side::Right)) / 2;
  }
  shift_nodes(world, shift * smoothstep(seated_));
}

std::span<const Mat44> Performance::pose(Animator& animator, const Direction& direction, const Finesse* finesse) {
  DW_ZONE();
  const Skeleton& skeleton = *character_->skeleton;
  const std::span<Mat44> world = animator.pose(playback_, signals_, direction.root);
  Vec3 base = direction.root.GetTranslation();
  if (const Result<Humanoid>& body = skeleton.humanoid) {
    const Vec3 hips = body->bone_frame(bone(Bone::Hips)).GetTranslation();
    base = direction.root * Vec3(hips.GetX(), body->floor(), hips.GetZ());
  }
  if (seated_ > 0) settle_on_seat(animator, base, world);

  blink_ = 0;
  if (!finesse) return world;
  is_fine_ = true;
  if (!was_fine_) {
    feet_ = {};
    springs_.rest();
  }
  const Cue* cue = playback_.cue.weight > 0 ? find_cue(animator.cues(), playback_.cue.key) : nullptr;
  const bool is_tumbling = cue && cue->movement == Cue::Movement::Root;
  if (character_->plants_feet) {
    const Footing footing{
        finesse->ground, base, -direction.facing.RotateAxisZ(), animator.scale(), signals_.has(Fact::Moving),
        seated_ > 0};
    const bool is_off = signals_.has(Fact::Airborne) || direction.is_afloat || is_tumbling;
    feet_.plant(skeleton, is_off ? nullptr : &footing, elapsed_, world);
  }
  // A clip that takes the whole body knows where to look.
  const bool is_absorbed =
      (cue && cue->overlay.mask.empty()) || signals_.has(Fact::Climbing) || !direction.stance.empty();
  if (character_->looks_around)
    gaze_.turn(skeleton, direction.facing, is_absorbed ? std::nullopt : finesse->sight, elapsed_, world);
  const Anatomy& anatomy = skeleton.model().anatomy;
  finesse->swings ? springs_.swing(skeleton, animator.scale(), elapsed_, world) : springs_.rest();
  if (!anatomy.blink.empty()) blink_ = blink_at(direction.clock);
  return world;
}

void Performance::morph(const Animator& animator, const PaletteLayout& layout, std::span<Mat44> palette) const {
  const Model& model = character_->skeleton->model();
  layout.write_weights(model, palette, [&](uint32_t mesh, std::span<float> weights) {
    animator.morph(mesh, weights);
    const auto express = [&](std::span<const MorphBind> expression, float share) {
      for (const MorphBind& bind : expression) {
        if (bind.mesh == mesh) weights[bind.weight] += bind.amount * share;
      }
    };
    express(model.anatomy.blink, blink_);
    express(model.anatomy.mouth, mouth_);
  });
}

}  // namespace dw
