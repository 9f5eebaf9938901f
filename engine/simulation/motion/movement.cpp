#include "simulation/motion/movement.h"

#include "core/check.h"

namespace dw {

const Track::Span& Track::span_at(Tick tick) const {
  DW_CHECK(!spans.empty());
  const auto later = std::ranges::upper_bound(spans, tick, {}, &Span::tick);
  return later == spans.begin() ? *later : *(later - 1);
}

int64_t Track::phase_at(Tick tick) const {
  const Span& span = span_at(tick);
  return span.phase + span.rate * (static_cast<int64_t>(tick) - static_cast<int64_t>(span.tick));
}

void Track::change(Span span, Tick now) {
  // The first span covers earlier ticks too, so it is moved back instead of being replaced.
  if (spans.front().tick >= span.tick && span.tick > 0) {
    spans.front() = {span.tick - 1, phase_at(span.tick - 1), spans.front().rate};
  }
  std::erase_if(spans, [&](const Span& planned) { return planned.tick >= span.tick; });
  spans.push_back(span);
  while (spans.size() > 1 && spans[1].tick + kTrackHistoryTicks < now) spans.erase(spans.begin());
}

std::pair<const Waypoint&, const Waypoint&> Course::leg_at(Tick tick) const {
  DW_CHECK(!waypoints.empty());
  const auto next = std::ranges::upper_bound(waypoints, tick, {}, &Waypoint::tick);
  return {next == waypoints.begin() ? *next : *(next - 1), next == waypoints.end() ? *(next - 1) : *next};
}

Waypoint Course::at(Tick tick, float blend) const {
  const auto [from, to] = leg_at(tick);
  if (&from == &to) return {tick, from.position, from.turn};
  const float share = (static_cast<float>(tick - from.tick) + blend) / static_cast<float>(to.tick - from.tick);
  const Vec3 position = Vec3(from.position) + (Vec3(to.position) - Vec3(from.position)) * share;
  return {tick, to_float3(position), normalize_angle(from.turn + normalize_angle(to.turn - from.turn) * share)};
}

}  // namespace dw
