#include "room/replication/replication.h"

#include <algorithm>

#include "core/check.h"
#include "core/prefetch.h"
#include "core/profile.h"

namespace dw {

Slot Replication::join(Connection& connection, RosterEntry listed, Tick tick) {
  // An arrival is not published before the next round, so clients first hear that the slot's last holder is gone.
  const auto slot =
      static_cast<Slot>(std::ranges::find(members_, Presence::Free, &Member::presence) - members_.begin());
  if (slot == members_.size()) {
    members_.emplace_back();
    viewers_.emplace_back();
    listed_.emplace_back();
    steps_.emplace_back();
    strides_.emplace_back();
  }
  members_[slot] = {.presence = Presence::Arriving, .player = listed.player};
  viewers_[slot] = {.connection = &connection};
  listed.slot = slot;
  listed_[slot] = std::move(listed);
  stamp(slot, tick);
  roster_changed_ = true;
  return slot;
}

void Replication::leave(Slot slot) {
  DW_CHECK(members_[slot].presence == Presence::Arriving || members_[slot].presence == Presence::Present);
  Presence& presence = members_[slot].presence;
  presence = presence == Presence::Arriving ? Presence::Free : Presence::Leaving;
  viewers_[slot] = {};
  roster_changed_ = true;
}

void Replication::unmask(Slot slot) {
  listed_[slot].avatar.clear();
  members_[slot].is_unmasked = roster_changed_ = true;
}

void Replication::stamp(Slot slot, Tick tick) {
  DW_CHECK(slot < members_.size() && members_[slot].presence != Presence::Free);
  ++members_[slot].sequence;
  members_[slot].stamped = tick;
}

void Replication::send(Epoch epoch, Strain strain, bool is_behind) {
  DW_ZONE();
  const auto phase = static_cast<size_t>(simulation_.tick() % kTicksPerSnapshot);
  // A revision numbers its places afresh.
  if (std::exchange(epoch_, epoch) != epoch) locate_members();
  if (phase == 0) {
    skipped_rounds_ = is_behind && skipped_rounds_ < kMaxSkippedRounds ? skipped_rounds_ + 1 : 0;
    if (skipped_rounds_ == 0) open_round(strain);
  }
  if (skipped_rounds_ > 0) return;

  for (size_t first = phase * kSlotsPerShift; first < members_.size(); first += kTicksPerSnapshot * kSlotsPerShift) {
    for (size_t slot = first; slot < std::min(first + kSlotsPerShift, members_.size()); ++slot) {
      if (slot + 1 < members_.size()) expect_snapshot(static_cast<Slot>(slot + 1));
      if (members_[slot].presence == Presence::Present) send_snapshot(static_cast<Slot>(slot));
    }
  }
}

Tick Replication::ticks_until_snapshot(Slot slot) const {
  const Tick phase = slot / kSlotsPerShift % kTicksPerSnapshot;
  return (phase + kTicksPerSnapshot - (simulation_.tick() + 1) % kTicksPerSnapshot) % kTicksPerSnapshot + 1;
}

void Replication::expect_snapshot(Slot slot) const {
  if (slot + 1U < members_.size()) {
    prefetch(viewers_[slot + 1]);
    prefetch(members_[slot + 1].player);
  }
  if (members_[slot].presence != Presence::Present) return;
  prefetch(viewers_[slot].known.data(), viewers_[slot].known.size() * sizeof(Slot));
  prefetch(viewers_[slot].connection->bundle);
  prefetch(simulation_.find_player(members_[slot].player)->traveler);
}

void Replication::open_round(Strain strain) {
  ++round_;
  is_strained_ = strain != Strain::None;
  if (is_strained_) has_distant_until_ = round_ + kRoundsPerTurn;
  earlier_.resize(round_ <= has_distant_until_ ? members_.size() : 0);
  has_comings_and_goings_ = std::exchange(roster_changed_, false);
  if (has_comings_and_goings_) send_roster();
  locate_members();
  for (size_t slot = 0; slot < members_.size(); ++slot) {
    if (members_[slot].presence == Presence::Present)
      publish(static_cast<Slot>(slot), simulation_.find_player(members_[slot].player)->traveler);
  }
  props_.open_round(round_);
}

void Replication::locate_members() {
  interest_.clear();
  for (size_t slot = 0; slot < members_.size(); ++slot) {
    Member& member = members_[slot];
    if (member.presence != Presence::Present) continue;
    const Player& player = *simulation_.find_player(member.player);
    has_comings_and_goings_ |= std::exchange(member.place, player.place_index) != player.place_index;
    interest_.add(static_cast<Slot>(slot), player.place_index, position_in(simulation_.live(player), player.traveler));
  }
}

void Replication::send_roster() {
  Roster changes;
  for (size_t slot = 0; slot < members_.size(); ++slot) {
    Member& member = members_[slot];
    if (std::exchange(member.is_unmasked, false)) changes.unmasked.push_back(listed_[slot].slot);
    if (member.presence == Presence::Leaving) changes.left.push_back(listed_[slot].slot);
    if (member.presence == Presence::Arriving) changes.joined.push_back(listed_[slot]);
  }
  Roster everyone{.complete = true};
  for (size_t slot = 0; slot < members_.size() && !changes.joined.empty(); ++slot) {
    if (viewers_[slot].connection) everyone.joined.push_back(listed_[slot]);
  }
  const Bytes for_arrivals = encode_message(std::move(everyone));
  const Bytes for_the_rest = encode_message(std::move(changes));

  for (size_t slot = 0; slot < members_.size(); ++slot) {
    Presence& presence = members_[slot].presence;
    if (Connection* connection = viewers_[slot].connection)
      connections_.send_with_next(*connection, presence == Presence::Arriving ? for_arrivals : for_the_rest);
    presence = viewers_[slot].connection ? Presence::Present : Presence::Free;
  }
}

void Replication::publish(Slot slot, const Traveler& traveler) {
  Member& member = members_[slot];
  steps_[slot] = omitted_entry();
  if (member.sequence != member.sample.sequence) {
    const Sample sample{member.sequence, member.stamped, QuantizedPose::of(traveler)};
    steps_[slot] = entry_for(member.sample, sample);
    member.sample = sample;
  }
  if (!earlier_.empty())
    strides_[slot] = entry_for(std::exchange(earlier_[slot][round_ % kRoundsPerTurn], member.sample), member.sample);
}

BitRun Replication::entry_for(const Sample& from, const Sample& to) {
  return from.sequence == to.sequence ? omitted_entry() : change_entry(from, to, change_).value_or(BitRun());
}

void Replication::send_snapshot(Slot slot) {
  DW_ZONE();
  const Player& player = *simulation_.find_player(members_[slot].player);
  Viewer& viewer = viewers_[slot];
  prefetch(viewer.connection->bundle.data(), viewer.connection->bundle.size());
  const bool has_crossed = std::exchange(viewer.place, player.place_index) != player.place_index;
  const bool keyframe = std::exchange(viewer.wants_keyframe, false) || has_crossed;
  if (keyframe) {
    viewer.known.clear();
    viewer.distant.clear();
    viewer.props = {};
  }
  writer_.begin({.epoch = epoch_,
                 .number = viewer.snapshots + 1,
                 .baseline = keyframe ? 0 : viewer.snapshots,
                 .own = player.traveler});
  ++viewer.snapshots;

  const bool is_turn = (round_ + slot) % kRoundsPerTurn == 0;
  const Vec3 position = position_in(simulation_.live(player), player.traveler);
  write_travelers(viewer, {slot, viewer.place, position}, is_turn);
  props_.write(viewer.props, {viewer.place, position, is_turn, is_strained_ ? kStrainedNearRange : kNearRange},
               writer_);
  connections_.send(*viewer.connection, writer_.finish());
}

void Replication::write_entries(Viewer& viewer, std::span<const Slot> wanted, const auto& entry_of) {
  for (std::span<const Slot> held = viewer.known; !held.empty() || !wanted.empty();) {
    const bool is_same_list = held.data() == wanted.data();
    const size_t same = is_same_list ? held.size() : std::ranges::mismatch(held, wanted).in1 - held.begin();
    if (const size_t kept = same == 0 ? 0 : writer_.keep_all(held.first(same) | std::views::transform(entry_of))) {
      held = held.subspan(kept);
      wanted = wanted.subspan(kept);
    } else if (!held.empty() && (wanted.empty() || held.front() <= wanted.front())) {
      writer_.drop();
      held = held.subspan(1);
    } else {
      writer_.add(wanted.front(), members_[wanted.front()].sample);
      wanted = wanted.subspan(1);
    }
  }
}

void Replication::write_travelers(Viewer& viewer, const Interest::Viewer& sight, bool is_turn) {
  // In a small crowd, a newcomer shows at once.
  const bool looks_around = is_turn || viewer.known.empty() ||
                            (has_comings_and_goings_ && viewer.distant.empty() && !interest_.is_crowded(sight.place));
  if (looks_around) {
    interest_.choose(sight, wanted_);
  } else if (has_comings_and_goings_) {
    wanted_ = viewer.known;
    std::erase_if(wanted_, [&](Slot slot) { return !interest_.is_in(sight.place, slot); });
  }
  const bool may_differ = looks_around || has_comings_and_goings_;
  const std::span<const Slot> wanted = may_differ ? wanted_ : viewer.known;

  if (viewer.distant.empty()) {
    write_entries(viewer, wanted, [steps = steps_.data()](Slot slot) { return steps[slot]; });
  } else {
    write_entries(viewer, wanted, [&, omitted = omitted_entry()](Slot slot) {
      return !viewer.distant[slot] ? steps_[slot] : is_turn ? strides_[slot] : omitted;
    });
  }
  if (may_differ) viewer.known = wanted_;
  if (looks_around) viewer.distant.clear();
  if (is_turn && is_strained_) interest_.mark_beyond(sight, distant_range(kStrainedNearRange), viewer.distant);
}

}  // namespace dw
