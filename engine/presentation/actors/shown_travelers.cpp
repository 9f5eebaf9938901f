#include "presentation/actors/shown_travelers.h"

#include <algorithm>

#include "physics/motor.h"
#include "presentation/actors/cast.h"
#include "presentation/animation/easing.h"
#include "presentation/scene/budgets.h"

namespace dw {
namespace {

/// Metres. Plain figures have no legs, but they have footsteps.
constexpr float kFigureStride = 2.4F;

void set_gait(ShownTraveler& traveler, const Gait& gait) {
  traveler.footfall = footfall_between(traveler.gait, gait);
  traveler.gait = gait;
}

}  // namespace

ShownLoadout::ShownLoadout(const ActorProfile& profile, const Rig* rig) {
  if (!rig || !profile.attachments) return;
  size_t instances = 0;
  for (const std::string& id : *profile.attachments) {
    const Attachment* attachment = rig->find_attachment(id);
    if (!attachment || count_ == indices_.size()) continue;
    const auto index = static_cast<uint32_t>(attachment - rig->attachments.data());
    const size_t cost = count_instances(*attachment);
    if (instances + cost > kMaxCarriedInstances || std::ranges::contains(attachments(), index)) continue;
    instances += cost;
    indices_[count_++] = index;
  }
}

void ShownTravelers::change_rig(const Rig* rig) {
  rig_ = rig;
  rig_stride_ = rig ? rig->character->only_stride() : std::nullopt;
  shrinking_.clear();
  own_.loadout = ShownLoadout(own_.profile, rig);
  for (auto& [id, remote] : remotes_) remote.shown.loadout = ShownLoadout(remote.shown.profile, rig);
}

void ShownTravelers::change_bodies(const DrawnBodies& previous, const DrawnBodies& next) {
  for (auto& [id, remote] : remotes_) remote.motion.change_bodies(previous, next);
  for (Remote& remote : shrinking_) remote.motion.change_bodies(previous, next);
}

const ShownTraveler* ShownTravelers::find(PlayerId id) const {
  if (id == PlayerId{}) return nullptr;
  if (has_own_ && id == own_.id) return &own_;
  const auto found = remotes_.find(id);
  return found != remotes_.end() && found->second.motion.sample_count() > 0 ? &found->second.shown : nullptr;
}

Result<> ShownTravelers::apply(const Record& record, Millis now, const DrawnBodies& bodies) {
  if (const auto* delta = std::get_if<Delta>(&record.body)) return change(*delta, now, bodies);
  if (const auto* baseline = std::get_if<Baseline>(&record.body)) {
    replace_all(*baseline, now, bodies);
    return {};
  }
  for (const ActorMotion& motion : std::get<Motion>(record.body).actors) {
    const auto known = remotes_.find(motion.id);
    if (known != remotes_.end()) add_sample(known->second, motion, now, bodies);
  }
  return {};
}

void ShownTravelers::replace_all(const Baseline& baseline, Millis now, const DrawnBodies& bodies) {
  std::map<PlayerId, Remote> before = std::exchange(remotes_, {});
  for (const Actor& actor : baseline.actors) {
    remotes_.insert(before.extract(actor.motion.id));
    put(actor, now, bodies);
  }
  hide(baseline.hidden_objects);
}

Result<> ShownTravelers::change(const Delta& delta, Millis now, const DrawnBodies& bodies) {
  size_t count = remotes_.size();
  for (const PlayerId id : delta.removed) count -= remotes_.count(id);
  for (const Actor& actor : delta.actors) {
    if (!remotes_.contains(actor.motion.id) || std::ranges::contains(delta.removed, actor.motion.id)) ++count;
  }
  if (count > kMaxActors) return fail(ErrorCode::Limit, count, " actors; the limit is ", kMaxActors);

  const bool crowded = std::min(count, remotes_.size()) >= kCrowdSize;
  for (const PlayerId id : delta.removed) remove(id, crowded, now);
  for (const Actor& actor : delta.actors) {
    if (crowded && !remotes_.contains(actor.motion.id)) remotes_[actor.motion.id].resized_at = now + kGrowMs;
    put(actor, now, bodies);
  }
  if (delta.hidden_objects) hide(*delta.hidden_objects);
  return {};
}

void ShownTravelers::remove(PlayerId id, bool shrinks, Millis now) {
  const auto gone = remotes_.extract(id);
  if (!gone || !shrinks || shrinking_.size() == kMaxShrinking || gone.mapped().motion.sample_count() == 0) return;
  shrinking_.push_back(std::move(gone.mapped()));
  shrinking_.back().resized_at = now + kGrowMs * shrinking_.back().shown.size;
}

void ShownTravelers::put(const Actor& actor, Millis now, const DrawnBodies& bodies) {
  Remote& remote = remotes_[actor.motion.id];
  remote.shown.id = actor.motion.id;
  remote.shown.profile = actor.profile;
  remote.shown.loadout = ShownLoadout(actor.profile, rig_);
  add_sample(remote, actor.motion, now, bodies);
}

void ShownTravelers::add_sample(Remote& remote, const ActorMotion& motion, Millis now,
                                const DrawnBodies& bodies) const {
  play_gait(remote, now);
  remote.motion.add(motion.stamp, motion.pose, now, bodies);
  remote.waiting = bodies.contains(motion.pose.platform) ? std::nullopt : std::optional(motion);
}

void ShownTravelers::play_gait(Remote& remote, Millis now) const {
  remote.gait = remote.motion.play_gait(remote.gait, remote.played_at, now, stride_of(remote.shown));
  remote.played_at = now;
}

void ShownTravelers::hide(std::span<const std::string> objects) {
  hidden_objects_.assign(objects.begin(), objects.end());
  std::ranges::sort(hidden_objects_);
}

float ShownTravelers::stride_of(const ShownTraveler& traveler) const {
  if (rig_stride_ && traveler.profile.avatar.empty()) return *rig_stride_;
  return traveler.stride.value_or(kFigureStride);
}

void ShownTravelers::advance(const OwnTraveler* own, Millis now, Millis elapsed_ms, const DrawnBodies& bodies,
                             const Cast& cast) {
  const auto left_to_resize = [&](const Remote& remote) {
    return static_cast<float>(std::clamp((remote.resized_at - now) / kGrowMs, 0.0, 1.0));
  };
  const auto listen_to = [&](ShownTraveler& traveler) {
    traveler.is_talking = speakers_.is_talking(traveler.id, now);
    traveler.mouth = speakers_.mouth(traveler.id, now);
  };
  for (auto& [id, remote] : remotes_) {
    listen_to(remote.shown);
    remote.shown.stride = cast.stride_of(Cast::id_of(id));
    advance_remote(remote, now, elapsed_ms >= kSlowFrameMs, bodies);
    remote.shown.size = 1 - left_to_resize(remote);
  }
  std::erase_if(shrinking_, [&](const Remote& remote) { return now >= remote.resized_at; });
  for (Remote& remote : shrinking_) {
    advance_remote(remote, now, false, bodies);
    remote.shown.size = left_to_resize(remote);
  }
  has_own_ = own != nullptr;
  own_.stride = cast.stride_of(Cast::id_of(own_.id));
  if (own) advance_own(*own, elapsed_ms, bodies);
  listen_to(own_);
}

void ShownTravelers::advance_remote(Remote& remote, Millis now, bool is_slow, const DrawnBodies& bodies) const {
  if (remote.waiting) add_sample(remote, *remote.waiting, now, bodies);
  if (remote.motion.sample_count() == 0) return;
  ShownTraveler& shown = remote.shown;
  shown.pose = remote.motion.shown(now, bodies);
  play_gait(remote, now);
  if (is_slow) remote.gait = resume_gait(shown.gait, shown.pose.locomotion, stride_of(shown));
  set_gait(shown, remote.gait);
}

void ShownTravelers::advance_own(const OwnTraveler& own, Millis elapsed_ms, const DrawnBodies& bodies) {
  if (own.profile.attachments != own_.profile.attachments) own_.loadout = ShownLoadout(own.profile, rig_);
  own_.id = own.id;
  own_.profile = own.profile;
  own_.rehearsal = own.rehearsal;
  move_own(own.pose, bodies);
  own_.pose.cue = cue_time(own.pose.cue, own.pose.cue_began, Moment{own.tick, own.blend}.millis());
  set_gait(own_, elapsed_ms >= kSlowFrameMs
                     ? resume_gait(own_.gait, own_.pose.locomotion, stride_of(own_))
                     : advance_gait(own_.gait, own_.pose.locomotion, elapsed_ms, stride_of(own_)));
}

/// A pose that cannot be placed leaves the traveler standing where it was.
void ShownTravelers::move_own(const ActorPose& pose, const DrawnBodies& bodies) {
  Locomotion& locomotion = own_.pose.locomotion;
  locomotion = {};
  if (!bodies.contains(pose.platform) || !is_actor_position(pose.position) || !std::isfinite(pose.yaw)) return;

  locomotion = pose.locomotion.value_or(Locomotion{});
  locomotion.speed = locomotion.speed > 0 ? std::min(locomotion.speed, kMaxHorizontalSpeed) : 0;
  own_.pose.position = bodies.pose(pose.platform).to_world(Vec3(pose.position));
  own_.pose.yaw = normalize_angle(pose.yaw);
}

}  // namespace dw
