#include "presentation/troupe.h"

#include <algorithm>

#include "presentation/validation.h"

namespace dw {

void Troupe::change_scene(const Rig* rig, const DrawnPlatforms& previous, const DrawnPlatforms& next) {
  rig_ = rig;
  own_.loadout = ShownLoadout(own_.profile, rig);
  for (auto& [id, remote] : remotes_) {
    remote.shown.loadout = ShownLoadout(remote.shown.profile, rig);
    remote.motion.change_platforms(previous, next);
  }
}

Result<> Troupe::apply(const Record& record, Millis now, const DrawnPlatforms& platforms) {
  if (const auto* delta = std::get_if<Delta>(&record.body)) return change(*delta, now, platforms);
  if (const auto* baseline = std::get_if<Baseline>(&record.body)) {
    replace_all(*baseline, now, platforms);
    return {};
  }
  for (const ActorMotion& motion : std::get<Motion>(record.body).actors) {
    const auto known = remotes_.find(motion.id);
    if (known != remotes_.end()) add_sample(known->second, motion, now, platforms);
  }
  return {};
}

void Troupe::replace_all(const Baseline& baseline, Millis now, const DrawnPlatforms& platforms) {
  std::map<PlayerId, Remote> before = std::exchange(remotes_, {});
  for (const Actor& actor : baseline.actors) {
    remotes_.insert(before.extract(actor.motion.id));
    put(actor, now, platforms);
  }
  hide(baseline.hidden_objects);
}

Result<> Troupe::change(const Delta& delta, Millis now, const DrawnPlatforms& platforms) {
  size_t count = remotes_.size();
  for (const PlayerId id : delta.removed) count -= remotes_.count(id);
  for (const Actor& actor : delta.actors) {
    if (!remotes_.contains(actor.motion.id) || std::ranges::contains(delta.removed, actor.motion.id)) ++count;
  }
  if (count > kMaxActors) return fail(ErrorCode::Limit, count, " actors; the limit is ", kMaxActors);

  for (const PlayerId id : delta.removed) remotes_.erase(id);
  for (const Actor& actor : delta.actors) put(actor, now, platforms);
  if (delta.hidden_objects) hide(*delta.hidden_objects);
  return {};
}

void Troupe::put(const Actor& actor, Millis now, const DrawnPlatforms& platforms) {
  Remote& remote = remotes_[actor.motion.id];
  remote.shown.id = actor.motion.id;
  remote.shown.profile = actor.profile;
  remote.shown.loadout = ShownLoadout(actor.profile, rig_);
  add_sample(remote, actor.motion, now, platforms);
}

void Troupe::add_sample(Remote& remote, const ActorMotion& motion, Millis now, const DrawnPlatforms& platforms) const {
  play_gait(remote, now);
  remote.motion.add(motion.stamp, motion.pose, now, platforms);
}

void Troupe::play_gait(Remote& remote, Millis now) const {
  remote.gait = remote.motion.play_gait(remote.gait, remote.played_at, now, stride());
  remote.played_at = now;
}

void Troupe::hide(std::span<const std::string> objects) {
  hidden_objects_.assign(objects.begin(), objects.end());
  std::ranges::sort(hidden_objects_);
}

float Troupe::stride() const { return rig_ ? rig_->stride : 1; }

void Troupe::advance(const OwnTraveler& own, Millis now, const DrawnPlatforms& platforms) {
  const Millis elapsed_ms = now - advanced_at_.value_or(now);
  const bool is_slow = elapsed_ms >= kSlowFrameMs;
  advanced_at_ = now;

  for (auto& [id, remote] : remotes_) {
    if (remote.motion.sample_count() == 0) continue;
    ShownTraveler& shown = remote.shown;
    shown.pose = remote.motion.shown(now, platforms);
    play_gait(remote, now);
    if (is_slow) remote.gait = resume_gait(shown.gait, shown.pose.locomotion, stride());
    shown.gait = remote.gait;
  }

  if (own.profile.attachments != own_.profile.attachments) own_.loadout = ShownLoadout(own.profile, rig_);
  own_.profile = own.profile;
  move_own(own.pose, elapsed_ms, platforms);
  own_.gait = is_slow ? resume_gait(own_.gait, own_.pose.locomotion, stride())
                      : advance_gait(own_.gait, own_.pose.locomotion, elapsed_ms, stride());
}

/// A pose that cannot be placed leaves the traveler standing where it was.
void Troupe::move_own(const ActorPose& pose, Millis elapsed_ms, const DrawnPlatforms& platforms) {
  Locomotion& locomotion = own_.pose.locomotion;
  locomotion = {};
  if (!platforms.contains(pose.platform) || !is_actor_position(pose.position) || !std::isfinite(pose.yaw)) return;

  if (pose.locomotion) {
    locomotion = *pose.locomotion;
  } else if (own_pose_ && own_pose_->platform == pose.platform && elapsed_ms > 0) {
    const Vec3 step = Vec3(pose.position) - Vec3(own_pose_->position);
    locomotion.speed = horizontal(step).Length() / static_cast<float>(elapsed_ms / 1000);
  }
  locomotion.speed = locomotion.speed > 0 ? std::min(locomotion.speed, kMaxActorSpeed) : 0;
  own_.pose.position = platforms.pose(pose.platform).to_world(Vec3(pose.position));
  own_.pose.yaw = normalize_angle(pose.yaw);
  own_pose_ = pose;
}

}  // namespace dw
