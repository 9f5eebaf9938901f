#include "content/route.h"

namespace dw {

Route::Leg Route::leg_at(int64_t phase) const {
  int64_t period = 0;
  for (const uint32_t ticks : travel_ticks) period += wait_ticks + ticks;

  size_t stop = 0;
  phase = (phase % period + period) % period;
  while (phase >= wait_ticks + travel_ticks[stop]) phase -= wait_ticks + travel_ticks[stop++];
  return {stop, static_cast<uint32_t>(phase)};
}

Vec3 Route::offset_at(int64_t phase, float blend) const {
  const auto [stop, ticks] = leg_at(phase);
  const Vec3 from(stops[stop]);
  if (ticks < wait_ticks) return from;
  const float time = (static_cast<float>(ticks - wait_ticks) + blend) / static_cast<float>(travel_ticks[stop]);
  return from + way_from(stop) * (eased ? smoothstep(time) : time);
}

int64_t Route::phase_like(const Route& earlier, int64_t phase) const {
  const auto [stop, ticks] = earlier.leg_at(phase);
  if (stop >= stops.size()) return 0;

  int64_t start = 0;
  for (size_t i = 0; i < stop; ++i) start += wait_ticks + travel_ticks[i];
  if (ticks < earlier.wait_ticks) return start + int64_t{ticks} * wait_ticks / earlier.wait_ticks;
  return start + wait_ticks + int64_t{ticks - earlier.wait_ticks} * travel_ticks[stop] / earlier.travel_ticks[stop];
}

}  // namespace dw
