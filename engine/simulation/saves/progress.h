#pragma once

#include "simulation/saves/saved_state.h"

namespace dw {

// A player's progress is those of its rows that follow it from one public room of a world to another: its scripts'
// state, its stackable items and its best scores. It is stored under no player's number, since each room has its own.

bool is_progress(const Row& row);
std::vector<Row> progress_of(const State& state, PlayerId player);

StateRecord progress_record_of(Row row);
/// As rows of that player.
Result<std::vector<Row>> decode_progress(std::span<const StateRecord> records, PlayerId player);

}  // namespace dw
