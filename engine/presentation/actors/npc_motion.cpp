#include "presentation/actors/npc_motion.h"

namespace dw {
namespace {

constexpr Millis kTurnEaseMs = 120;
/// Metres.
constexpr float kUsualStride = 1.5F;
/// Radians. Without it, rounding would choose the way round for an about-turn, and differently for each watcher.
constexpr float kTurnBias = 0.2F;

/// From the track alone, so that everyone sees the same foot forward.
float walk_phase(const LiveNpc& npc, Moment moment, float stride) {
  if (!npc.npc->route) return 0;
  const Route& route = *npc.npc->route;
  double metres = 0;
  double ticks = 0;
  for (size_t stop = 0; stop < route.stops.size(); ++stop) {
    metres += route.way_from(stop).Length();
    ticks += route.travel_ticks[stop];
  }
  const double loops = phase_at(npc.track, moment) * metres / (ticks * stride);
  return static_cast<float>(loops - std::floor(loops));
}

}  // namespace

void NpcMotion::follow(const LivePlace& live, const LiveNpc& npc, const ShownTravelers& travelers, Moment moment,
                       Millis elapsed_ms, std::optional<float> stride) {
  glide_.advance(elapsed_ms);
  absorb_late_news(live, npc, moment);
  const NpcStance stance = live.stance_of(npc, moment.tick, moment.blend);
  speed_ = stance.speed;
  pose_.position = stance.pose.position + glide_.offset;

  const float heading = yaw_of(stance.pose.rotation);
  const ShownTraveler* listener = travelers.find(npc.track.listener);
  const Vec3 to_listener = listener ? horizontal(listener->pose.position - pose_.position) : Vec3::sZero();
  const float wanted = to_listener.IsNearZero() ? heading : yaw_toward(to_listener);

  const Gait before = gait_;
  const std::optional<float> only = npc.npc->character ? npc.npc->character->only_stride() : npc.npc->stride;
  gait_ = advance_gait(gait_, {speed_}, yaw_ ? elapsed_ms : kWalkBlendMs, only.value_or(stride.value_or(kUsualStride)));
  if (!npc.course && only) gait_.phase = walk_phase(npc, moment, *only);
  footfall_ = footfall_between(before, gait_);

  const float left_to_turn = normalize_angle(yaw_.value_or(wanted) - wanted + kTurnBias) - kTurnBias;
  yaw_ = wanted + left_to_turn * remaining_after(elapsed_ms, kTurnEaseMs);
  pose_.rotation = yaw_rotation(*yaw_ - heading) * stance.pose.rotation;
}

/// By the time that a client hears of a conversation, it has drawn the NPC walking on.
void NpcMotion::absorb_late_news(const LivePlace& live, const LiveNpc& npc, Moment moment) {
  if (known_ && (known_->track != npc.track || known_->course != npc.course)) {
    const auto position_of = [&](const LiveNpc& one) {
      return live.stance_of(one, moment.tick, moment.blend).pose.position;
    };
    glide_.offset += position_of(*known_) - position_of(npc);
    if (glide_.offset.Length() > kMaxSampleJump) glide_ = {};
  }
  known_ = npc;
}

}  // namespace dw
