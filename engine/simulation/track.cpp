#include "simulation/track.h"

#include <algorithm>

namespace dw {

const Track::Span& Track::span_at(Tick tick) const {
  const auto later = std::ranges::upper_bound(spans, tick, {}, &Span::tick);
  return later == spans.begin() ? *later : *(later - 1);
}

int64_t Track::phase_at(Tick tick) const {
  const Span& span = span_at(tick);
  return span.phase + span.rate * (static_cast<int64_t>(tick) - static_cast<int64_t>(span.tick));
}

void Track::change(Span span, Tick now) {
  while (spans.size() > 1 && spans.back().tick >= span.tick) spans.pop_back();
  spans.push_back(span);
  while (spans.size() > 1 && spans[1].tick + kTrackHistoryTicks < now) spans.erase(spans.begin());
}

}  // namespace dw
