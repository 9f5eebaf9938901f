#pragma once

#include "simulation/story.h"

namespace dw {

bool holds(const Content& content, const Story& story, std::span<const Condition> conditions, PlayerId player);

/// Runs effects in order, and schedules the delayed ones. If those would not fit, it fails and changes nothing.
/// Every place of the content must be loaded.
Result<> run_effects(const Content& content, Story& story, Tick tick, std::span<const Effect> effects,
                     const Cause& cause);

/// One whose subject a revision has removed meanwhile does nothing.
void run_scheduled(const Content& content, Story& story, Tick tick);

/// Opens or closes a door, or starts or stops a platform.
void set_mechanism(const Content& content, Story& story, const Mechanism& mechanism, bool on, PlayerId player);

}  // namespace dw
