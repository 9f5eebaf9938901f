#include "simulation/motion/steering.h"

#include <algorithm>

#include "simulation/motion/live_place.h"

namespace dw {
namespace {

/// How far ahead a moving body looks for someone to crush. It stops about as far short of them.
constexpr Tick kLookaheadTicks = 4;
/// A blocked body looks this often for this much clear way, so that it does not creep up on its victim.
constexpr Tick kRetryTicks = 15;
constexpr Tick kClearWayTicks = 30;

bool is_moving(const Body& body, Tick from, Tick to) {
  const Pose before = body.pose_at(from);
  const Pose after = body.pose_at(to);
  return before.position != after.position || before.rotation != after.rotation;
}

/// Whether the body runs into the traveler, or carries it into something, were it to stand still.
bool meets(const LivePlace& place, const Body& body, Traveler traveler, Tick tick) {
  traveler.tick = tick;
  const Vec3 center = position_in(place, traveler);
  if (traveler.motor.support != body.key) {
    const Pose pose = body.pose_at(tick);
    const MovingBody alone{body.key, body.solid->colliders.get(), pose, pose};
    const std::optional<Overlap> touch = deepest_overlap({.moving = {&alone, 1}}, kTravelerCapsule, center);
    if (!touch || touch->depth <= kContactTolerance) return false;
  }
  const PlaceScene scene(place, tick, center, {}, kTravelerCapsule.extent());
  const std::optional<Overlap> overlap = deepest_overlap(scene, kTravelerCapsule, center);
  return overlap && overlap->depth > kContactTolerance &&
         (overlap->body == body.key || traveler.motor.support == body.key);
}

/// The first tick up to `horizon` at which the motor would find no way out for a traveler who does nothing.
std::optional<Tick> find_squeeze(const LivePlace& place, Traveler traveler, Tick now, Tick horizon) {
  // Holding still would not free one who is stuck already.
  if (find_penetration(place, traveler)) return std::nullopt;
  for (Tick tick = std::max(traveler.tick + 1, now - std::min(now, kTrackHistoryTicks)); tick <= horizon; ++tick) {
    step_traveler(place, traveler, {}, tick);
    if (find_penetration(place, traveler)) return tick;
  }
  return std::nullopt;
}

/// An NPC does not turn away from someone who is still talking to it.
PlayerId choose_listener(const LiveNpc& npc) {
  if (npc.listeners.empty()) return {};
  return std::ranges::contains(npc.listeners, npc.track.listener) ? npc.track.listener : npc.listeners.front();
}

class Steering {
 public:
  Steering(LivePlace& place, std::span<const Player> players, Tick now, std::vector<Track>& changed)
      : place_(place), players_(players), now_(now), start_(now + kCourseLeadTicks), changed_(changed) {}

  void steer(const Body& body, bool on) {
    const int8_t rate = wanted_rate(body, on);
    if (body.track.blocked) return try_resuming(body, rate);
    if (is_moving(body, now_, now_ + kLookaheadTicks)) {
      if (const std::optional<Tick> crush = find_crush(body, now_ + kLookaheadTicks)) return block(body, *crush);
    }
    if (rate != body.track.spans.back().rate) publish(with_span(body, start_, rate));
  }

  void steer(const LiveNpc& npc) {
    const PlayerId listener = choose_listener(npc);
    const int8_t rate = listener == PlayerId{} ? 1 : 0;
    const bool changes_pace = npc.npc->route && rate != npc.track.spans.back().rate;
    if (!changes_pace && listener == npc.track.listener) return;
    Track track = npc.track;
    track.listener = listener;
    if (changes_pace) track.change({start_, track.phase_at(start_), rate}, now_);
    publish(std::move(track));
  }

 private:
  int8_t wanted_rate(const Body& body, bool on) const {
    const int64_t phase = body.phase_at(start_);
    if (body.route) return on || !body.route->is_at_stop(phase) ? 1 : 0;
    if (body.track.spans.back().rate == 0 && phase == (on ? body.door->ticks : 0)) return 0;
    return on ? 1 : -1;
  }

  Track with_span(const Body& body, Tick tick, int8_t rate) const {
    Track track = body.track;
    track.change({tick, body.phase_at(tick), rate}, now_);
    track.blocked = false;
    return track;
  }

  /// Travelers are stepped behind the room's clock, so the stop may have to lie in the past.
  void block(const Body& body, Tick crush) {
    const Tick earliest = now_ - std::min(now_, kTrackHistoryTicks);
    Track track = with_span(body, std::clamp(crush - std::min(crush, kLookaheadTicks), earliest, now_), 0);
    track.blocked = true;
    publish(std::move(track));
  }

  void try_resuming(const Body& body, int8_t rate) {
    if (now_ % kRetryTicks != 0) return;
    const Track standing = body.track;
    set_track(with_span(body, start_, rate));
    if (find_crush(body, start_ + kClearWayTicks)) {
      set_track(standing);
    } else {
      changed_.push_back(body.track);
    }
  }

  std::optional<Tick> find_crush(const Body& body, Tick horizon) {
    AABox swept;
    for (Tick tick = now_ + kLookaheadTicks; tick <= horizon; tick += kLookaheadTicks)
      swept.Encapsulate(body.pose_at(tick).position);
    swept.ExpandBy(kTravelerCapsule.extent() + Vec3::sReplicate(body.solid->radius));
    std::optional<Tick> squeeze;
    whereabouts().for_each_in(swept, [&](size_t index) {
      const Traveler& traveler = players_[index].traveler;
      bool met = false;
      for (Tick tick = now_ + kLookaheadTicks; tick <= horizon && !met && !squeeze; tick += kLookaheadTicks)
        met = meets(place_, body, traveler, tick);
      if (met) squeeze = find_squeeze(place_, traveler, now_, horizon);
    });
    return squeeze;
  }

  /// Of each player, wherever its platform may take it.
  const physics::BoundsList& whereabouts() {
    if (whereabouts_) return *whereabouts_;
    whereabouts_.emplace();
    for (const Player& player : players_) {
      const MotorState& motor = player.traveler.motor;
      AABox box;
      if (player.place == &place_.place()) {
        const Body* support = place_.find_body(motor.support);
        box = support ? support->range : AABox(Vec3(motor.position), 0.F);
        if (support) box.ExpandBy(Vec3::sReplicate(kFeetOffset));
      }
      whereabouts_->push_back(box);
    }
    return *whereabouts_;
  }

  void set_track(const Track& track) {
    Upheaval ignored;
    place_.update(track, ignored);
  }

  void publish(Track track) {
    set_track(track);
    changed_.push_back(std::move(track));
  }

  LivePlace& place_;
  std::span<const Player> players_;
  Tick now_;
  Tick start_;
  std::vector<Track>& changed_;
  std::optional<physics::BoundsList> whereabouts_;
};

}  // namespace

void steer(LivePlace& place, std::span<const Player> players, Tick tick, std::vector<Track>& changed) {
  Steering steering(place, players, tick, changed);
  for (const Body& body : place.bodies()) {
    if (body.route || body.door) steering.steer(body, body.is_on);
  }
  for (const LiveNpc& npc : place.npcs()) steering.steer(npc);
}

}  // namespace dw
