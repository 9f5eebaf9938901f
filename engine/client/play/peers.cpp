#include "client/play/peers.h"

#include <set>

#include "core/sorted.h"
#include "presentation/records.h"

namespace dw {
namespace {

bool is_plausible(const Sample& sample, const LivePlace& place) {
  const QuantizedPose& pose = sample.pose;
  return sample.sequence != 0 && is_actor_position(pose.metres()) &&
         (pose.platform == BodyKey{} || place.find_body(pose.platform));
}

ActorMotion motion_of(const RosterEntry& listed, const Sample& sample) {
  const QuantizedPose& pose = sample.pose;
  return {.id = listed.player,
          .stamp = {listed.stream, sample.sequence, static_cast<Millis>(sample.tick) * kTickMs},
          .pose = {pose.metres(), pose.platform, pose.radians(),
                   Locomotion{pose.metres_per_second(), pose.grounded, pose.direction_radians(), pose.is_climbing,
                              pose.seat != BodyKey{}},
                   pose.cue, pose.cue_began}};
}

std::vector<std::string> taken_items(const Surroundings& surroundings) {
  std::vector<std::string> ids;
  for (const Pickup& pickup : surroundings.place.place().all<Pickup>()) {
    if (!is_free(surroundings.state, pickup.item.id)) ids.push_back(pickup.item.id);
  }
  return ids;
}

}  // namespace

ActorProfile profile_of(const RosterEntry& listed, const Surroundings& surroundings) {
  return {listed.name, listed.coat, attachments_of(surroundings.content, surroundings.state, listed.player),
          listed.avatar};
}

Result<> Peers::apply(const Roster& roster) {
  if (roster.complete) {
    roster_.clear();
    slots_.clear();
  }
  for (const Slot slot : roster.left) {
    if (!find(slot)) continue;
    const RosterEntry gone = std::exchange(roster_[slot], {});
    erase_sorted(slots_, gone.player);
    std::erase_if(departed_, [&](const Person& each) { return each.id == gone.player; });
    if (departed_.size() == kMaxDeparted) departed_.pop_back();
    departed_.push_front({gone.player, gone.name, false});
  }
  for (const Slot slot : roster.unmasked) {
    if (find(slot)) roster_[slot].avatar.clear();
  }
  for (const RosterEntry& listed : roster.joined) {
    if (find(listed.slot) || find(listed.player)) return fail(ErrorCode::Invalid, "the room listed a traveler twice");
    if (listed.slot >= roster_.size()) roster_.resize(listed.slot + 1);
    roster_[listed.slot] = listed;
    put_sorted(slots_, {listed.player, listed.slot});
  }
  return {};
}

const RosterEntry* Peers::find(PlayerId player) const {
  const Listing* listing = find_sorted(slots_, player);
  return listing ? &roster_[listing->slot] : nullptr;
}

std::vector<std::pair<float, const RosterEntry*>> Peers::within(const PlayerContext& who,
                                                                std::span<const SlotSample> samples,
                                                                float range) const {
  const Vec3 center = who.center();
  std::vector<std::pair<float, const RosterEntry*>> found;
  for (const auto& [slot, sample] : samples) {
    if (!is_plausible(sample, who.place)) continue;
    Vec3 position(sample.pose.metres());
    if (sample.pose.platform != BodyKey{})
      position =
          who.place.resolve(Placement::of({.position = position}, sample.pose.platform), who.traveler.tick).position;
    const float distance = (position - center).Length();
    const RosterEntry* listed = distance <= range ? find(slot) : nullptr;
    if (listed && listed->player != who.player) found.emplace_back(distance, listed);
  }
  std::ranges::stable_sort(found, {}, [](const auto& one) { return one.first; });
  return found;
}

std::vector<Person> Peers::people(const PlayerContext& who, std::span<const SlotSample> samples) const {
  std::vector<Person> people;
  std::set<PlayerId> listed{who.player};
  for (const auto& [metres, entry] : within(who, samples, FLT_MAX)) {
    if (listed.insert(entry->player).second) people.push_back({entry->player, entry->name, true, metres});
  }
  for (const auto& [player, slot] : slots_) {
    if (listed.insert(player).second) people.push_back({player, roster_[slot].name});
  }
  for (const Person& gone : departed_) {
    if (!listed.contains(gone.id)) people.push_back(gone);
  }
  return people;
}

std::vector<std::string> Peers::avatars_near(const PlayerContext& who, std::span<const SlotSample> samples) const {
  std::vector<const RosterEntry*> wearers(std::from_range, within(who, samples, FLT_MAX) | std::views::values);
  if (const RosterEntry* own = find(who.player)) wearers.insert(wearers.begin(), own);
  std::vector<std::string> ids;
  for (const RosterEntry* wearer : wearers) {
    if (who.content.offers_avatar(wearer->avatar) && !std::ranges::contains(ids, wearer->avatar))
      ids.push_back(wearer->avatar);
  }
  return ids;
}

std::vector<Neighbor> Peers::near(const PlayerContext& who, std::span<const SlotSample> samples, float range,
                                  size_t limit) const {
  std::vector<Neighbor> neighbors;
  for (const auto& [metres, listed] : within(who, samples, range) | std::views::take(limit))
    neighbors.push_back({listed->player, listed->name});
  // So that a list of them does not shuffle under the player's finger.
  std::ranges::sort(neighbors, {}, &Neighbor::id);
  return neighbors;
}

Baseline Peers::baseline(std::span<const SlotSample> samples, const Surroundings& surroundings) {
  shown_.clear();
  return {follow(samples, surroundings).delta.actors, taken_items(surroundings)};
}

Peers::Changes Peers::follow(std::span<const SlotSample> samples, const Surroundings& surroundings) {
  Changes changes;
  std::vector<ActorMotion> shown;
  for (const auto& [slot, sample] : samples) {
    const RosterEntry* listed = find(slot);
    if (!listed) continue;
    const ActorMotion* before = find_sorted(shown_, listed->player);
    if (!is_plausible(sample, surroundings.place)) {
      if (before) shown.push_back(*before);
      continue;
    }
    const ActorMotion& motion = shown.emplace_back(motion_of(*listed, sample));
    if (!before || before->stamp.stream != motion.stamp.stream) {
      changes.delta.actors.push_back({motion, profile_of(*listed, surroundings)});
    } else if (before->stamp.sequence != motion.stamp.sequence) {
      changes.motion.actors.push_back(motion);
    }
  }

  std::ranges::sort(shown, {}, &ActorMotion::id);
  for (const ActorMotion& before : shown_) {
    if (!find_sorted(shown, before.id)) changes.delta.removed.push_back(before.id);
  }
  shown_ = std::move(shown);
  return changes;
}

Delta Peers::restyle(const Surroundings& surroundings) const {
  Delta delta{.hidden_objects = taken_items(surroundings)};
  for (const ActorMotion& motion : shown_) {
    if (const RosterEntry* listed = find(motion.id))
      delta.actors.push_back({motion, profile_of(*listed, surroundings)});
  }
  return delta;
}

}  // namespace dw
