#pragma once

#include "simulation/motion/traveler.h"

// Sitting follows from the place, the state and the input alone, so a client predicts it. Only the room knows whether a
// seat is taken.

namespace dw {

/// Null if there is none, or it is hidden.
const Seat* find_seat(const LivePlace& place, BodyKey key);

/// Metres from the traveler's centre. Infinite if it is out of reach, or behind a wall.
float distance_to_seat(const LivePlace& place, const Traveler& traveler, const Seat& seat);

/// Sits the traveler down, keeps it there or stands it up. Says whether it sits at that tick.
bool follow_seat(const LivePlace& place, Traveler& traveler, const Input& input, Tick tick);

/// Beside its seat, toward `way` if there is room.
void stand_up(const LivePlace& place, Traveler& traveler, Vec3 way = Vec3::sZero());

}  // namespace dw
