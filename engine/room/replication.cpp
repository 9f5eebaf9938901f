#include "room/replication.h"

#include <algorithm>

namespace dw {

Slot Replication::join(ConnectionId connection, Member member, Tick tick) {
  // An arrival is not published before the next round, so clients first hear that the slot's last holder is gone.
  member.slot = static_cast<Slot>(std::ranges::find(seats_, Presence::Free, &Seat::presence) - seats_.begin());
  const Slot slot = member.slot;
  if (slot == seats_.size()) seats_.emplace_back();
  seats_[slot] = {.presence = Presence::Arriving, .connection = connection, .member = std::move(member)};
  stamp(slot, tick);
  roster_changed_ = true;
  return slot;
}

void Replication::leave(Slot slot) {
  Presence& presence = seats_[slot].presence;
  presence = presence == Presence::Arriving ? Presence::Free : Presence::Leaving;
  roster_changed_ = true;
}

void Replication::follow_revision(const Simulation& simulation) {
  for (Seat& seat : seats_) {
    const Visitor* visitor = seat.published.place ? simulation.find_visitor(seat.member.player) : nullptr;
    seat.published.place = visitor ? simulation.content()->find_place(seat.published.place->id) : nullptr;
  }
}

void Replication::stamp(Slot slot, Tick tick) {
  ++seats_[slot].sequence;
  seats_[slot].stamped = tick;
}

void Replication::send(const Simulation& simulation, Epoch epoch) {
  const auto phase = static_cast<size_t>(simulation.tick() % kTicksPerSnapshot);
  if (phase == 0) {
    if (std::exchange(roster_changed_, false)) send_roster();
    for (Seat& seat : seats_) {
      if (seat.presence == Presence::Present) publish(seat, simulation);
    }
  }
  for (size_t slot = phase; slot < seats_.size(); slot += kTicksPerSnapshot) {
    Seat& seat = seats_[slot];
    if (seat.presence != Presence::Present) continue;
    send_snapshot(seat, *simulation.find_visitor(seat.member.player), epoch);
  }
}

void Replication::send_roster() {
  Roster changes;
  Roster everyone{.complete = true};
  for (const Seat& seat : seats_) {
    if (seat.presence == Presence::Leaving) changes.left.push_back(seat.member.slot);
    if (seat.presence == Presence::Arriving) changes.joined.push_back(seat.member);
    if (seat.presence == Presence::Arriving || seat.presence == Presence::Present)
      everyone.joined.push_back(seat.member);
  }
  const Bytes for_arrivals = changes.joined.empty() ? Bytes() : encode_message(std::move(everyone));
  const Bytes for_the_rest = encode_message(std::move(changes));

  for (Seat& seat : seats_) {
    if (seat.presence == Presence::Present) host_.send(seat.connection, for_the_rest);
    if (seat.presence == Presence::Leaving) seat = {};
    if (seat.presence == Presence::Arriving) {
      host_.send(seat.connection, for_arrivals);
      seat.presence = Presence::Present;
    }
  }
}

void Replication::publish(Seat& seat, const Simulation& simulation) {
  const Visitor& visitor = *simulation.find_visitor(seat.member.player);
  Published& published = seat.published;
  published.place = visitor.place;
  published.position = to_float3(simulation.agent_of(visitor).center());
  published.changed = seat.sequence != published.sample.sequence;
  if (!published.changed) return;

  const Sample sample{seat.sequence, seat.stamped, QuantizedPose::of(visitor.traveler)};
  published.change.clear();
  write_sample_change(published.change, published.sample, sample);
  published.full.clear();
  write_sample(published.full, sample);
  published.sample = sample;
}

void Replication::find_interest(const Seat& seat, const Place* place) {
  nearby_.clear();
  const Vec3 center(seat.published.position);
  for (const Seat& other : seats_) {
    if (&other == &seat || other.published.place != place) continue;
    nearby_.emplace_back((Vec3(other.published.position) - center).LengthSq(), other.member.slot);
  }
  const bool crowded = nearby_.size() > kMaxInterest;
  if (crowded) {
    std::ranges::nth_element(nearby_, nearby_.begin() + kMaxInterest);
    nearby_.resize(kMaxInterest);
  }
  interest_.clear();
  for (const auto& [distance, slot] : nearby_) interest_.push_back(slot);
  if (crowded) std::ranges::sort(interest_);
}

void Replication::send_snapshot(Seat& seat, const Visitor& visitor, Epoch epoch) {
  Viewer& viewer = seat.viewer;
  const bool keyframe = std::exchange(viewer.wants_keyframe, false);
  if (keyframe) viewer.known.clear();
  writer_.begin({.epoch = epoch,
                 .number = viewer.snapshots + 1,
                 .baseline = keyframe ? 0 : viewer.snapshots,
                 .own = visitor.traveler});
  ++viewer.snapshots;

  find_interest(seat, visitor.place);
  auto known = viewer.known.begin();
  for (const Slot slot : interest_) {
    for (; known != viewer.known.end() && *known < slot; ++known) writer_.add(*known, EntryKind::Gone, nullptr);
    const Published& published = seats_[slot].published;
    if (known == viewer.known.end() || *known != slot) {
      writer_.add(slot, EntryKind::Full, &published.full);
      continue;
    }
    if (published.changed) writer_.add(slot, EntryKind::Change, &published.change);
    ++known;
  }
  for (; known != viewer.known.end(); ++known) writer_.add(*known, EntryKind::Gone, nullptr);

  viewer.known.swap(interest_);
  host_.send(seat.connection, writer_.finish());
}

}  // namespace dw
