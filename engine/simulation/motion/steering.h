#pragma once

#include "simulation/visitor.h"

namespace dw {

/// 100 ms. A change of course is planned this far ahead, so that clients have heard of it before they predict it.
inline constexpr Tick kCourseLeadTicks = 6;

/// Keeps a place's platforms, doors and NPCs on the course that the story asks for, and stops what would crush someone.
/// Call it once a tick, before travelers step. It appends each track that it changes.
void steer(const Content& content, const Story& story, LivePlace& place, std::span<const Visitor> visitors, Tick tick,
           std::vector<Track>& changed);

}  // namespace dw
