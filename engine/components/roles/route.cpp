#include "components/roles/route.h"

#include "core/check.h"
#include "reflect/types.h"

namespace dw {

Type<Route> Route::keys() {
  using namespace types;
  // With easing, a platform peaks at 1.5 times the most, which stays under a traveler's top speed.
  constexpr Range kSpeeds{0.01, 5};
  return record<Route>(
             {
                 key("stops", &Route::stops,
                     at_least(2, "stops",
                              list(stored_point().titled("Stop", "Metres from its position."), kMaxRouteStops)),
                     "Stops",
                     "Offsets from its position, along the world's axes. It visits each, then returns to the first."),
                 key("speed", &Route::speed, number(kSpeeds, "m/s"), "Speed", "The mean between stops, in m/s."),
                 key("wait", &Route::wait_ticks, duration({0, 3600}), "Wait", "Seconds at each stop."),
             })
      .checked([](const Field& field, Route& route) {
        if (route.stops.empty()) field["stops"].reject("expected at least 2 stops");
        for (size_t i = 0; i < route.stops.size(); ++i) {
          route.travel_ticks.push_back(std::max(1U, whole_ticks(route.way_from(i).Length() / route.speed)));
        }
      });
}

Route::Leg Route::leg_at(int64_t phase) const {
  DW_CHECK(!stops.empty() && travel_ticks.size() == stops.size());
  int64_t period = 0;
  for (const uint32_t ticks : travel_ticks) period += wait_ticks + ticks;

  size_t stop = 0;
  phase %= period;
  if (phase < 0) phase += period;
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
