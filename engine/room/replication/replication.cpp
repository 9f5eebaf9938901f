#include "room/replication/replication.h"

#include <algorithm>

#include "core/check.h"
#include "core/profile.h"

namespace dw {

Slot Replication::join(ConnectionId connection, RosterEntry listed, Tick tick) {
  // An arrival is not published before the next round, so clients first hear that the slot's last holder is gone.
  listed.slot = static_cast<Slot>(std::ranges::find(members_, Presence::Free, &Member::presence) - members_.begin());
  const Slot slot = listed.slot;
  if (slot == members_.size()) members_.emplace_back();
  entries_.resize(members_.size());
  members_[slot] = {.presence = Presence::Arriving, .connection = connection, .listed = std::move(listed)};
  stamp(slot, tick);
  roster_changed_ = true;
  return slot;
}

void Replication::leave(Slot slot) {
  DW_CHECK(members_[slot].presence == Presence::Arriving || members_[slot].presence == Presence::Present);
  Presence& presence = members_[slot].presence;
  presence = presence == Presence::Arriving ? Presence::Free : Presence::Leaving;
  roster_changed_ = true;
}

void Replication::unmask(Slot slot) {
  members_[slot].listed.avatar.clear();
  members_[slot].is_unmasked = roster_changed_ = true;
}

void Replication::stamp(Slot slot, Tick tick) {
  DW_CHECK(slot < members_.size() && members_[slot].presence != Presence::Free);
  ++members_[slot].sequence;
  members_[slot].stamped = tick;
}

void Replication::send(const Simulation& simulation, Epoch epoch) {
  DW_ZONE();
  const auto phase = static_cast<size_t>(simulation.tick() % kTicksPerSnapshot);
  if (phase == 0 && std::exchange(roster_changed_, false)) send_roster();
  // A revision numbers its places afresh.
  if (std::exchange(epoch_, epoch) != epoch || phase == 0) {
    interest_.clear();
    for (Member& member : members_) {
      if (member.presence != Presence::Present) continue;
      const Player& player = *simulation.find_player(member.listed.player);
      interest_.add(member.listed.slot, player.place_index, simulation.context_of(player).center());
      if (phase == 0) publish(member, player.traveler);
    }
  }
  for (size_t slot = phase; slot < members_.size(); slot += kTicksPerSnapshot) {
    Member& member = members_[slot];
    if (member.presence == Presence::Present) send_snapshot(member, simulation, epoch);
  }
}

void Replication::send_roster() {
  Roster changes;
  Roster everyone{.complete = true};
  for (Member& member : members_) {
    if (std::exchange(member.is_unmasked, false)) changes.unmasked.push_back(member.listed.slot);
    if (member.presence == Presence::Leaving) changes.left.push_back(member.listed.slot);
    if (member.presence == Presence::Arriving) changes.joined.push_back(member.listed);
    if (member.presence == Presence::Arriving || member.presence == Presence::Present)
      everyone.joined.push_back(member.listed);
  }
  const Bytes for_arrivals = changes.joined.empty() ? Bytes() : encode_message(std::move(everyone));
  const Bytes for_the_rest = encode_message(std::move(changes));

  for (Member& member : members_) {
    if (member.presence == Presence::Present) outbox_.send_with_next(member.connection, for_the_rest);
    if (member.presence == Presence::Leaving) member = {};
    if (member.presence == Presence::Arriving) {
      outbox_.send_with_next(member.connection, for_arrivals);
      member.presence = Presence::Present;
    }
  }
}

void Replication::publish(Member& member, const Traveler& traveler) {
  BitRun& entry = entries_[member.listed.slot];
  entry = omitted_entry();
  if (member.sequence == member.sample.sequence) return;

  const Sample sample{member.sequence, member.stamped, QuantizedPose::of(traveler)};
  entry = change_entry(member.sample, sample, change_).value_or(BitRun());
  member.sample = sample;
  member.full.clear();
}

void Replication::send_snapshot(Member& member, const Simulation& simulation, Epoch epoch) {
  DW_ZONE();
  const Player& player = *simulation.find_player(member.listed.player);
  Viewer& viewer = member.viewer;
  const bool keyframe = std::exchange(viewer.wants_keyframe, false);
  if (keyframe) viewer.known.clear();
  writer_.begin({.epoch = epoch,
                 .number = viewer.snapshots + 1,
                 .baseline = keyframe ? 0 : viewer.snapshots,
                 .own = player.traveler});
  ++viewer.snapshots;

  interest_.choose({member.listed.slot, player.place_index, simulation.context_of(player).center(), viewer.known},
                   wanted_);
  write_entries(viewer.known, wanted_);
  viewer.known.swap(wanted_);
  outbox_.send(member.connection, writer_.finish());
}

void Replication::add_in_full(Slot slot) {
  Member& member = members_[slot];
  if (member.full.bit_count() == 0) write_sample(member.full, member.sample);
  writer_.add(slot, member.full);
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
