#include "presentation/scene/drawn_bodies.h"

#include <algorithm>

#include "core/check.h"
#include "presentation/animation/easing.h"

namespace dw {
namespace {

constexpr Millis kLeadEaseMs = 100;
/// In ticks. Beyond the most, it is no late news but a new course, and is cut to.
constexpr double kMinLead = 1e-3;
constexpr double kMaxLead = 60;

/// In metres.
constexpr float kProbeRadius = 0.02F;
constexpr float kProbeDepth = 3;

}  // namespace

double phase_at(const Track& track, Moment moment) {
  return static_cast<double>(track.phase_at(moment.tick)) + track.span_at(moment.tick).rate * double{moment.blend};
}

bool DrawnBodies::matches(const LivePlace& live) const {
  return place_ == &live.place() && std::ranges::equal(drawn_, live.bodies(), {}, &MovingBody::key, &Body::key);
}

void DrawnBodies::list(const LivePlace& live) {
  // A revision renumbers phases, so tracks cannot be compared across one.
  if (place_ != &live.place()) followed_.clear();
  std::vector<Followed> followed;
  drawn_.clear();
  for (const Body& body : live.bodies()) {
    const Followed* known = find(body.key);
    followed.push_back(known ? *known : Followed{body});
    drawn_.push_back({.key = body.key, .colliders = body.solid->colliders.get()});
  }
  followed_ = std::move(followed);
  place_ = &live.place();
}

void DrawnBodies::follow(const LivePlace& live, Moment moment, Millis elapsed_ms) {
  if (!matches(live)) list(live);
  collision_ = live.collision();
  time_ = moment.millis();
  for (size_t index = 0; index < followed_.size(); ++index) {
    auto& [body, lead] = followed_[index];
    const Body& now = live.bodies()[index];
    body.solid = now.solid;
    drawn_[index].colliders = now.solid->colliders.get();
    if (now.course) {
      if (body.course != now.course) body = now;
      drawn_[index].previous = drawn_[index].current = body.pose_at(moment.tick, moment.blend);
      continue;
    }
    const Track& track = now.track;
    lead = lead * remaining_after(elapsed_ms, kLeadEaseMs) + (phase_at(body.track, moment) - phase_at(track, moment));
    if (std::abs(lead) < kMinLead || std::abs(lead) > kMaxLead) lead = 0;
    body.track = track;

    const double phase = phase_at(track, moment) + lead;
    const double whole = std::floor(phase);
    drawn_[index].previous = drawn_[index].current =
        body.pose_at_phase(static_cast<int64_t>(whole), static_cast<float>(phase - whole));
  }
}

const DrawnBodies::Followed* DrawnBodies::find(BodyKey key) const {
  const auto found = std::ranges::find(followed_, key, [](const Followed& one) { return one.body.key; });
  return found == followed_.end() ? nullptr : &*found;
}

Pose DrawnBodies::pose(BodyKey key) const {
  if (key == BodyKey{}) return {};
  const auto body = std::ranges::find(drawn_, key, &MovingBody::key);
  DW_CHECK(body != drawn_.end());
  return body->current;
}

Pose DrawnBodies::pose_at(BodyKey key, Millis time) const {
  if (key == BodyKey{}) return {};
  const Followed* followed = find(key);
  DW_CHECK(followed);
  const double ticks = std::max(time, 0.0) / kTickMs;
  return followed->body.pose_at(static_cast<Tick>(ticks), static_cast<float>(ticks - std::floor(ticks)));
}

BodyKey DrawnBodies::beneath(Vec3 point, Millis time) const {
  const Vec3 down(0, -kProbeDepth, 0);
  const AABox probed(point + down, point);
  for (const auto& [body, lead] : followed_) {
    if (!(body.route || body.course) || !body.range.Overlaps(probed)) continue;
    const Pose then = pose_at(body.key, time);
    const MovingBody moving{body.key, body.solid->colliders.get(), then, then};
    const auto hit = cast_capsule({collision_.get(), {&moving, 1}}, {.radius = kProbeRadius}, point, down);
    if (hit && hit->body == body.key) return body.key;
  }
  return {};
}

}  // namespace dw
