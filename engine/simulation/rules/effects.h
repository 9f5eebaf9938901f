#pragma once

#include <span>

#include "content/content.h"
#include "simulation/state/transaction.h"

namespace dw {

bool holds(const Content& content, const State& state, std::span<const Condition> conditions, PlayerId player);

/// Runs effects in order, and schedules the delayed ones. Every place of the content must be loaded.
Result<> run_effects(const Content& content, Transaction& change, std::span<const Effect> effects, const Cause& cause);

void schedule(Transaction& change, Scheduled scheduled);
bool is_anything_due(const State& state, Tick tick);
/// Runs what is due. One whose subject a revision has removed meanwhile does nothing.
void run_scheduled(const Content& content, Transaction& change);

/// Opens or closes a door, or starts or stops a platform.
void set_mechanism(const Content& content, Transaction& change, const Mechanism& mechanism, bool on);

/// For those who are near enough to hear it.
void play_sound(Transaction& change, std::string sound, const std::string& place, const Float3& position);
/// `style` is what burst_type() reads.
void show_burst(Transaction& change, std::string style, const std::string& place, const Float3& position);

}  // namespace dw
