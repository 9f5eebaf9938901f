#pragma once

// What becomes of each kind of state when the content under it changes. docs/live-revisions.md has the table.

#include "simulation/motion/live_place.h"

namespace dw {

/// Of each kind of state whose subject has been removed, a room keeps this much, so that the removal can be undone.
inline constexpr size_t kMaxDormant = 4096;

/// Refuses what would take something away that is in use: a held item or prop, or what a spawned entity is made of.
Result<> check_migratable(const Story& story, const Content& before, const Content& after);

Story migrate_story(Story story, const Content& after);

/// Adds to `movement` what carries over from a place as it was, if it was, to the place as `after` has it at rest.
void migrate_movement(const LivePlace* before, const LivePlace& after, Tick tick, Movement& movement);

}  // namespace dw
