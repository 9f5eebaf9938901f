#include "room/replication/replication.h"

#include <algorithm>

#include "core/check.h"
#include "core/profile.h"

namespace dw {

Slot Replication::join(ConnectionId connection, RosterEntry listed, Tick tick) {
  // An arrival is not published before the next round, so clients first hear that the slot's last holder is gone.
  listed.slot = static_cast<Slot>(std::ranges::find(seats_, Presence::Free, &Seat::presence) - seats_.begin());
  const Slot slot = listed.slot;
  if (slot == seats_.size()) seats_.emplace_back();
  entries_.resize(seats_.size());
  seats_[slot] = {.presence = Presence::Arriving, .connection = connection, .listed = std::move(listed)};
  stamp(slot, tick);
  roster_changed_ = true;
  return slot;
}

void Replication::leave(Slot slot) {
  DW_CHECK(seats_[slot].presence == Presence::Arriving || seats_[slot].presence == Presence::Present);
  Presence& presence = seats_[slot].presence;
  presence = presence == Presence::Arriving ? Presence::Free : Presence::Leaving;
  roster_changed_ = true;
}

void Replication::stamp(Slot slot, Tick tick) {
  DW_CHECK(slot < seats_.size() && seats_[slot].presence != Presence::Free);
  ++seats_[slot].sequence;
  seats_[slot].stamped = tick;
}

void Replication::send(const Simulation& simulation, Epoch epoch) {
  DW_ZONE();
  const auto phase = static_cast<size_t>(simulation.tick() % kTicksPerSnapshot);
  if (phase == 0 && std::exchange(roster_changed_, false)) send_roster();
  // A revision numbers its places afresh.
  if (std::exchange(epoch_, epoch) != epoch || phase == 0) {
    interest_.clear();
    for (Seat& seat : seats_) {
      if (seat.presence != Presence::Present) continue;
      const Player& player = *simulation.find_player(seat.listed.player);
      interest_.add(seat.listed.slot, player.place_index, simulation.context_of(player).center());
      if (phase == 0) publish(seat, player.traveler);
    }
  }
  for (size_t slot = phase; slot < seats_.size(); slot += kTicksPerSnapshot) {
    Seat& seat = seats_[slot];
    if (seat.presence == Presence::Present) send_snapshot(seat, simulation, epoch);
  }
}

void Replication::send_roster() {
  Roster changes;
  Roster everyone{.complete = true};
  for (const Seat& seat : seats_) {
    if (seat.presence == Presence::Leaving) changes.left.push_back(seat.listed.slot);
    if (seat.presence == Presence::Arriving) changes.joined.push_back(seat.listed);
    if (seat.presence == Presence::Arriving || seat.presence == Presence::Present)
      everyone.joined.push_back(seat.listed);
  }
  const Bytes for_arrivals = changes.joined.empty() ? Bytes() : encode_message(std::move(everyone));
  const Bytes for_the_rest = encode_message(std::move(changes));

  for (Seat& seat : seats_) {
    if (seat.presence == Presence::Present) outbox_.send_with_next(seat.connection, for_the_rest);
    if (seat.presence == Presence::Leaving) seat = {};
    if (seat.presence == Presence::Arriving) {
      outbox_.send_with_next(seat.connection, for_arrivals);
      seat.presence = Presence::Present;
    }
  }
}

void Replication::publish(Seat& seat, const Traveler& traveler) {
  BitRun& entry = entries_[seat.listed.slot];
  entry = omitted_entry();
  if (seat.sequence == seat.sample.sequence) return;

  const Sample sample{seat.sequence, seat.stamped, QuantizedPose::of(traveler)};
  entry = change_entry(seat.sample, sample, change_).value_or(BitRun());
  seat.sample = sample;
  seat.full.clear();
}

void Replication::send_snapshot(Seat& seat, const Simulation& simulation, Epoch epoch) {
  DW_ZONE();
  const Player& player = *simulation.find_player(seat.listed.player);
  Viewer& viewer = seat.viewer;
  const bool keyframe = std::exchange(viewer.wants_keyframe, false);
  if (keyframe) viewer.known.clear();
  writer_.begin({.epoch = epoch,
                 .number = viewer.snapshots + 1,
                 .baseline = keyframe ? 0 : viewer.snapshots,
                 .own = player.traveler});
  ++viewer.snapshots;

  interest_.choose({seat.listed.slot, player.place_index, simulation.context_of(player).center(), viewer.known},
                   wanted_);
  write_entries(viewer.known, wanted_);
  viewer.known.swap(wanted_);
  outbox_.send(seat.connection, writer_.finish());
}

void Replication::add_in_full(Slot slot) {
  Seat& seat = seats_[slot];
  if (seat.full.bit_count() == 0) write_sample(seat.full, seat.sample);
  writer_.add(slot, seat.full);
}

void Replication::write_entries(std::span<const Slot> held, std::span<const Slot> wanted) {
  auto next = held.begin();
  for (const Slot slot : wanted) {
    for (; next != held.end() && *next < slot; ++next) writer_.drop();
    if (next == held.end() || *next != slot) {
      add_in_full(slot);
      continue;
    }
    ++next;
    if (entries_[slot].count > 0) {
      writer_.keep(entries_[slot]);
    } else {
      writer_.drop();
      add_in_full(slot);
    }
  }
  for (; next != held.end(); ++next) writer_.drop();
}

}  // namespace dw
